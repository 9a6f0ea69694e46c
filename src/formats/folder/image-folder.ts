import { batchesOf } from '../../model/batches.js';
import { type DeliveredRow, ROWS_PER_BATCH } from '../../model/delivery.js';
import { folderOf } from '../../model/file-names.js';
import type { DatasetFormat } from '../dataset-format.js';
import { readLayout } from './layout.js';
import { mediaTypeOf } from './media-types.js';
import { describeOthers } from './other-files.js';

/** Any folder of pictures and videos, with the partitions and labels that its folders spell: `train/cat/a.jpg`. */
export const IMAGE_FOLDER: DatasetFormat = {
  recognise: (source) => source.isFolder,
  read(source) {
    const listing = source.list();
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
