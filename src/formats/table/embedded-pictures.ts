import { basename } from 'node:path';
import type { ReadNotes } from '../../model/delivery.js';
import { extensionOf } from '../../model/file-names.js';
import { isMaskColumn } from '../huggingface/metadata.js';
import type { Table, TableRow } from './table.js';

const PICTURE_COLUMN = /image|img|picture|photo|video|jpe?g|png|webp/i;
/** What `cellText` makes of binary data, alone or in Hugging Face's `{bytes, path}`. */
const BINARY = /(?:^|"bytes":")sha256:([\da-f]{64})/;

/**
 * Where a Parquet file holds the pictures themselves, prepares to read each row's checksum, by which identical ones
 * are found. The file is listed as unread, since edited copies are not.
 */
export function embeddedChecksums(
  { file, columns, sample }: Table,
  notes: ReadNotes,
): ((row: TableRow) => string | undefined) | undefined {
  const column = columns.findIndex(
    (name, i) => PICTURE_COLUMN.test(name) && !isMaskColumn(name) && sample.some(({ cells }) => BINARY.test(cells[i]!)),
  );
  if (extensionOf(file) !== 'parquet' || column < 0) return undefined;
  notes.skipped.push({ path: basename(file), reason: 'its pictures are compared by their bytes only', unread: true });
  return ({ cells }) => BINARY.exec(cells[column]!)?.[1];
}
