import { resolve } from 'node:path';
import { annotationsOf, setsOf } from '../../formats/annotations/collection-annotations.js';
import { AnnotationStore } from '../../formats/annotations/store.js';
import type { Publication } from '../../formats/writing/croissant.js';
import { writeCsv } from '../../formats/writing/csv.js';
import { Job, type WriteOptions } from '../../formats/writing/job.js';
import type { Target } from '../../formats/writing/target.js';
import { collectionsOf } from '../../model/asset.js';
import { COLLECTION } from '../../model/collection.js';
import { UserError } from '../../model/errors.js';
import type { ManifestHeader } from '../../model/manifest.js';
import type { Catalog } from '../core/catalog.js';
import { viewOf } from '../core/view.js';
import { scan } from '../scan/scan.js';
import { loadSplitContents, type SplitContents } from '../splits/contents.js';
import { resolveSplit } from '../splits/read-splits.js';
import { writeManifest } from '../splits/write-manifest.js';
import { describeCroissant } from './describe-croissant.js';
import { itemsOf, type Origin } from './items.js';
import { missingClassWarnings } from './missing-classes.js';
import { copyNotices } from './notices.js';
import { checkOut, writeWhole } from './staging.js';

export const EXPORT_FORMATS = [
  'manifest',
  'imagefolder',
  'yolo',
  'coco',
  'voc',
  'huggingface',
  'csv',
  'croissant',
] as const;
export type ExportFormat = (typeof EXPORT_FORMATS)[number];

export interface ExportOptions extends WriteOptions, Publication {
  format: ExportFormat;
  /** A folder that is new or empty. */
  out: string;
}

export interface ExportResult
  extends Pick<ManifestHeader, 'split' | 'partitions' | 'excludedAssets' | 'checksum' | 'weakerClaim'> {
  format: ExportFormat;
  /** Absolute. */
  out: string;
  /** How many assets' files were copied. */
  copied: number;
  /** What the format could not carry, and what a trainer should know. */
  warnings: string[];
}

/** Each loads its own parsers, so only when it is asked for. */
const WRITERS: Partial<Record<ExportFormat, (job: Job) => Promise<void>>> = {
  imagefolder: async (job) => (await import('../../formats/writing/imagefolder.js')).writeImageFolder(job),
  yolo: async (job) => (await import('../../formats/yolo/write.js')).writeYolo(job),
  coco: async (job) => (await import('../../formats/coco/write.js')).writeCoco(job),
  voc: async (job) => (await import('../../formats/voc/write.js')).writeVoc(job),
  huggingface: async (job) => (await import('../../formats/huggingface/write.js')).writeHuggingFace(job),
};

/**
 * Writes a split (`name`, or `name@version`) as a dataset with its manifest, with labels and annotations as they were
 * at the split's revision. The folder appears whole or not at all, and the source is only read.
 */
export async function exportSplit(catalog: Catalog, name: string, options: ExportOptions): Promise<ExportResult> {
  const { format, onProgress, signal } = options;
  checkFormat(format);
  const head = await viewOf(catalog);
  const collections = await head.graph.listDocuments(head.at, COLLECTION);
  checkOut(options.out, collections.map(({ source }) => source).filter(Boolean));
  const out = resolve(options.out);
  // An imported split's groups are found now, and must know of copies. Any other has its own.
  if ((await resolveSplit(head, name)).state === 'IMPORTED') await scan(catalog, { onProgress, signal });
  const contents = await loadSplitContents(catalog, name);

  const { header, copied, warnings } = await writeWhole(out, async (target) => {
    if (format === 'manifest') return { header: await writeManifest(target.dir, contents), copied: 0, warnings: [] };
    // A dataset may have moved since the split was made.
    return writeDataset(target, contents, new Map(collections.map(({ name: each, root }) => [each, root])), options);
  });
  const { split, partitions, excludedAssets, checksum, weakerClaim } = header;
  return {
    split,
    format,
    out,
    partitions,
    excludedAssets,
    copied,
    checksum,
    weakerClaim,
    warnings: [...missingClassWarnings(contents), ...warnings],
  };
}

export function checkFormat(format: ExportFormat): void {
  if (EXPORT_FORMATS.includes(format)) return;
  throw new UserError('UNKNOWN_FORMAT', `There is no format "${format}".`, `Choose from ${EXPORT_FORMATS.join(', ')}.`);
}

async function writeDataset(
  target: Target,
  contents: SplitContents,
  roots: ReadonlyMap<string, string>,
  options: ExportOptions,
): Promise<{ header: ManifestHeader; copied: number; warnings: string[] }> {
  const { view, split, entries } = contents;
  const names = new Set<string>();
  for (const { asset, partition } of entries)
    if (partition !== null) for (const each of collectionsOf(asset)) names.add(each);
  const collections = (await view.graph.listDocuments(view.at, COLLECTION)).filter(({ name }) => names.has(name));
  const store = collections.some((each) => setsOf(each).length > 0)
    ? await AnnotationStore.open(view.catalog.dir)
    : undefined;
  try {
    const origins = new Map(
      collections.map((collection): [string, Origin] => {
        const root = roots.get(collection.name) ?? collection.root;
        return [collection.name, { root, annotations: store && annotationsOf(store, { ...collection, root }) }];
      }),
    );
    const headers = [...origins.values()].flatMap(({ annotations }) => annotations?.headers ?? []);
    const job = new Job(
      target,
      itemsOf(contents, origins),
      split.partitions.map(({ name }) => name),
      headers,
      options,
    );
    const write = WRITERS[options.format];
    const columns = write ? await write(job) : await writeCsv(job);
    if (job.files.size > 0)
      for (const [name, { root }] of origins) copyNotices(target, root, origins.size > 1 ? name : undefined);
    const header = await writeManifest(target.dir, contents, {
      fileOf: ({ id }) => job.files.get(id),
      afterLines: (manifestSha256) =>
        options.format === 'croissant'
          ? describeCroissant(job, contents, { columns: columns!, manifestSha256 }, options)
          : undefined,
    });
    return { header, copied: job.files.size, warnings: job.warnings };
  } finally {
    store?.close();
  }
}
