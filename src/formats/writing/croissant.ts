import { MANIFEST_FILE } from '../../model/manifest.js';
import { CSV_FILE } from './csv.js';

export const CROISSANT_FILE = 'croissant.json';

/** What Croissant requires and no dataset file reliably says. */
export interface Publication {
  license?: string;
  url?: string;
  creator?: string;
  /** An ISO 8601 date. */
  published?: string;
}

interface Described extends Publication {
  name: string;
  version: number;
  description: string;
  partitions: readonly string[];
  /** The CSV's columns. */
  columns: readonly string[];
  csvSha256: string;
  manifestSha256: string;
  /** The media types of the files under `files/`. */
  mediaTypes: readonly string[];
}

const PLAIN_TERMS =
  'citeAs column containedIn equivalentProperty extract field fileProperty fileObject fileSet format includes isArray ' +
  'arrayShape isLiveDataset jsonPath key md5 parentField path recordSet references regex repeated replace ' +
  'samplingRate separator source subField transform';

const CONTEXT = {
  '@language': 'en',
  '@vocab': 'https://schema.org/',
  sc: 'https://schema.org/',
  cr: 'http://mlcommons.org/croissant/',
  rai: 'http://mlcommons.org/croissant/RAI/',
  dct: 'http://purl.org/dc/terms/',
  conformsTo: 'dct:conformsTo',
  data: { '@id': 'cr:data', '@type': '@json' },
  dataType: { '@id': 'cr:dataType', '@type': '@vocab' },
  examples: { '@id': 'cr:examples', '@type': '@json' },
  ...Object.fromEntries(PLAIN_TERMS.split(' ').map((term) => [term, `cr:${term}`])),
};

const SPLIT_URLS = new Map([
  ['train', 'cr:TrainingSplit'],
  ['val', 'cr:ValidationSplit'],
  ['test', 'cr:TestSplit'],
]);

const DESCRIBED_COLUMNS = new Map([
  ['id', "The asset's ID."],
  ['path', 'Where its file is.'],
  ['label', 'Its label, or several as a JSON list.'],
  ['split', 'Its partition.'],
  ['group', 'Assets of one group are not independent, and must stay in one partition.'],
  ['sha256', "The checksum of the file's bytes."],
  ['fold', 'The fold that validates on it, or -1.'],
]);

/** Describes a CSV export in Croissant 1.1. A new version of a split is a major one, as the standard asks. */
export function croissantOf(dataset: Described): object {
  const { name, version, description, license, url, creator, published, mediaTypes } = dataset;
  const files = { '@type': 'cr:FileSet', '@id': 'files', encodingFormat: mediaTypes, includes: 'files/**' };
  return {
    '@context': CONTEXT,
    '@type': 'sc:Dataset',
    conformsTo: 'http://mlcommons.org/croissant/1.1',
    name,
    description,
    version: `${version}.0.0`,
    license,
    url,
    creator: creator && { '@type': 'sc:Organization', name: creator },
    datePublished: published,
    distribution: [
      fileObject(CSV_FILE, 'text/csv', dataset.csvSha256),
      fileObject(MANIFEST_FILE, 'application/jsonlines', dataset.manifestSha256),
      ...(mediaTypes.length > 0 ? [files] : []),
    ],
    recordSet: [splitRecords(dataset.partitions), assetRecords(dataset.columns)],
  };
}

function fileObject(path: string, encodingFormat: string, sha256: string): object {
  return { '@type': 'cr:FileObject', '@id': path, name: path, contentUrl: path, encodingFormat, sha256 };
}

function splitRecords(partitions: readonly string[]): object {
  return {
    '@type': 'cr:RecordSet',
    '@id': 'splits',
    name: 'splits',
    dataType: 'cr:Split',
    key: { '@id': 'splits/name' },
    field: [
      { '@type': 'cr:Field', '@id': 'splits/name', name: 'name', dataType: 'sc:Text' },
      { '@type': 'cr:Field', '@id': 'splits/url', name: 'url', dataType: 'sc:URL' },
    ],
    data: partitions.map((name) => ({ 'splits/name': name, 'splits/url': SPLIT_URLS.get(name) ?? 'cr:Split' })),
  };
}

function assetRecords(columns: readonly string[]): object {
  const fields = columns.filter((column) => DESCRIBED_COLUMNS.has(column));
  return {
    '@type': 'cr:RecordSet',
    '@id': 'assets',
    name: 'assets',
    key: { '@id': 'assets/id' },
    field: fields.map((column) => ({
      '@type': 'cr:Field',
      '@id': `assets/${column}`,
      name: column,
      description: DESCRIBED_COLUMNS.get(column),
      dataType: column === 'fold' ? 'sc:Integer' : 'sc:Text',
      source: { fileObject: { '@id': CSV_FILE }, extract: { column } },
      references: column === 'split' ? { field: { '@id': 'splits/name' } } : undefined,
    })),
  };
}
