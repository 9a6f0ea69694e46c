import { existsSync } from 'node:fs';
import { basename, dirname, join } from 'node:path';
import type { Delivery } from '../model/delivery.js';
import { extensionOf, withoutExtension } from '../model/file-names.js';
import { MANIFEST_FILE } from '../model/manifest.js';
import { readWithCompanions, sidecarsIn } from './companions.js';
import type { DatasetFormat, DatasetSource } from './dataset-format.js';
import { isLinkColumn, isMetadataFile } from './huggingface/metadata.js';
import { startOf } from './sniff.js';
import { readTable } from './table/read-table.js';
import { findConfigs, hasLabelFiles } from './yolo/find.js';

const SNIFFED_XML_FILES = 20;
const MANIFEST_START = /^[^{]*\{(?=.*"group"\s*:)(?=.*"exclusion"\s*:)/;
const ROBOFLOW_FILE = /(^|\/)(_classes\.csv|_annotations\.csv|_annotations\.createml\.json|labelTxt\/[^/]+\.txt)$/;

/** Any of a COCO file's lists may come first and fill its start, so each has a sign of its own. */
const COCO_SIGNS = [
  [/"(images|videos)"\s*:\s*\[\s*\{/, /"(file_names?|coco_url)"\s*:/],
  [/"annotations"\s*:\s*\[/, /"(image|video)_id"\s*:|"segmentations?"\s*:/],
  [/"categories"\s*:\s*\[/, /"images"\s*:\s*\[\s*\]|"(supercategory|synset)"\s*:.*[^}\s]\s*$/s],
];

/** A format that is known by some of its files. Its reader, and the parsers behind it, load only when it is found. */
function knownBy(
  find: (source: DatasetSource) => string[] | Promise<string[]>,
  read: (source: DatasetSource, files: string[]) => Promise<Delivery>,
): DatasetFormat {
  return {
    recognise: async (source) => (await find(source)).length > 0,
    read: async (source) => read(source, await find(source)),
  };
}

const readYolo = async (source: DatasetSource): Promise<Delivery> => (await import('./yolo/read.js')).readYolo(source);

/** The formats with annotations. Where a folder has the files of several, the first reads it. */
const FORMATS: readonly DatasetFormat[] = [
  knownBy(findRoboflowFiles, async (source, files) => (await import('./roboflow.js')).readRoboflow(source, files)),
  knownBy(findConfigs, readYolo),
  knownBy(findCocoFiles, async (source, files) => (await import('./coco/read.js')).readCoco(source, files)),
  knownBy(findVocFiles, async (source) => (await import('./voc/read.js')).readVoc(source)),
  knownBy(findMetadataFiles, async (source, files) =>
    (await import('./huggingface/read.js')).readHuggingFace(source, files),
  ),
  { recognise: (source) => source.isFolder && hasLabelFiles(source.list()), read: readYolo },
  {
    recognise: (source) => source.isFolder && (source.list().masks.length > 0 || sidecarsIn(source.list()).size > 0),
    read: readWithCompanions,
  },
];

/** Our own exports come first, since they are one of the others with a manifest on top. */
export const ANNOTATED_FORMATS: readonly DatasetFormat[] = [
  knownBy(findManifest, async (source) => (await import('./exports/read.js')).readExport(source, FORMATS)),
  ...FORMATS,
];

function findManifest({ path, isFolder }: DatasetSource): string[] {
  const file = isFolder ? join(path, MANIFEST_FILE) : path;
  const isOurs = extensionOf(file) === 'jsonl' && existsSync(file) && MANIFEST_START.test(startOf(file));
  return isOurs ? [file] : [];
}

function othersIn(source: DatasetSource): string[] {
  return source.isFolder ? source.list().others : [];
}

function findRoboflowFiles(source: DatasetSource): string[] {
  return othersIn(source).filter((path) => ROBOFLOW_FILE.test(path));
}

function findCocoFiles(source: DatasetSource): string[] {
  const [folder, paths] = source.isFolder
    ? [source.path, othersIn(source)]
    : [dirname(source.path), [basename(source.path)]];
  const files = paths.filter((path) => extensionOf(path) === 'json');
  // A file for each picture is some other format, and there may be a million.
  const stems = new Set(source.isFolder && files.length > 0 ? source.list().media.map(withoutExtension) : []);
  return files.filter((path) => {
    const start = stems.has(withoutExtension(path)) ? '' : startOf(join(folder, path));
    return /^[^[{]*\{/.test(start) && COCO_SIGNS.some((signs) => signs.every((sign) => sign.test(start)));
  });
}

function findVocFiles(source: DatasetSource): string[] {
  const lists = othersIn(source).filter((path) => /(^|\/)ImageSets\/(Main|Segmentation)\/[^/]+\.txt$/i.test(path));
  const sample = othersIn(source)
    .filter((path) => extensionOf(path) === 'xml')
    .slice(0, SNIFFED_XML_FILES);
  return lists.length > 0 ? lists : sample.filter((path) => /<annotation[\s>]/.test(startOf(join(source.path, path))));
}

async function findMetadataFiles(source: DatasetSource): Promise<string[]> {
  const found: string[] = [];
  for (const path of othersIn(source).filter(isMetadataFile)) {
    const file = join(source.path, path);
    // Given as --table, it is to be joined to the folder as any table is.
    if (file !== source.options.table && (await readTable(file)).columns.some(isLinkColumn)) found.push(path);
  }
  return found;
}
