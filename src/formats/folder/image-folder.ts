import { join } from 'node:path';
import { batchesOf, groupBy } from '../../model/batches.js';
import { type DeliveredRow, ROWS_PER_BATCH } from '../../model/delivery.js';
import { UserError } from '../../model/errors.js';
import { folderOf } from '../../model/file-names.js';
import { usualPartition } from '../../model/partition.js';
import { listOf } from '../../model/phrases.js';
import type { DatasetFormat } from '../dataset-format.js';
import { readLayout } from './layout.js';
import { mediaTypeOf } from './media-types.js';
import { describeOthers } from './other-files.js';
import type { FolderListing } from './walk.js';

/** Any folder of pictures and videos, with the partitions and labels that its folders spell: `train/cat/a.jpg`. */
export const IMAGE_FOLDER: DatasetFormat = {
  recognise: (source) => source.isFolder,
  read(source) {
    const listing = source.list();
    refuseSplitFolds(listing);
    source.notes.skipped = describeOthers(listing);
    const rows = batchesOf(folderRows(listing.media), ROWS_PER_BATCH);
    return { format: 'imagefolder', root: source.path, rows, notes: source.notes };
  },
};

/** A row for each of a folder's media files. */
export function* folderRows(paths: readonly string[]): Generator<DeliveredRow> {
  const layout = readLayout(paths);
  for (const path of paths) {
    const { partition, label } = layout.get(folderOf(path))!;
    const row: DeliveredRow = { facts: { type: mediaTypeOf(path) ?? 'IMAGE', path }, onDisk: true };
    if (partition !== undefined) row.partition = partition;
    if (label !== undefined) row.facts.labels = [label];
    yield row;
  }
}

/** `fold0/train` and `fold0/val` are one split, and `fold1/` holds the same pictures again. As one, all would leak. */
function refuseSplitFolds({ root, media }: FolderListing): void {
  const sides = [...new Set(media.map(folderOf))].flatMap((folder) => {
    const [, fold, name = ''] = /^((?:.*\/)?fold[ _-]?\d+)\/([^/]+)/i.exec(folder) ?? [];
    const partition = usualPartition(name);
    return fold === undefined || partition === undefined ? [] : { fold, partition };
  });
  const folds = [...groupBy(sides, ({ fold }) => fold)]
    .filter(([, own]) => own.some(({ partition }) => partition !== own[0]!.partition))
    .map(([fold]) => fold);
  if (folds.length < 2) return;
  throw new UserError(
    'SEVERAL_SPLITS',
    `${root} holds a split of its own in each of ${listOf(folds)}.`,
    `Give one at a time, such as ${join(root, folds[0]!)}.`,
  );
}
