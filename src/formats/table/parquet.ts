import { asyncBufferFromFile, parquetMetadataAsync, parquetReadObjects, parquetSchema } from 'hyparquet';
import { compressors } from 'hyparquet-compressors';
import { cellText, type RawTable, type TableRow } from './table.js';

/** A Parquet file, read one row group at a time. Its rows are numbered from 1. */
export async function openParquet(path: string): Promise<RawTable> {
  const file = await asyncBufferFromFile(path);
  const metadata = await parquetMetadataAsync(file);
  const columns = parquetSchema(metadata).children.map((child) => child.element.name);
  return {
    columns,
    async *rows(): AsyncGenerator<TableRow[]> {
      let line = 0;
      for (const group of metadata.row_groups) {
        const range = { rowStart: line, rowEnd: line + Number(group.num_rows) };
        const records = await parquetReadObjects({ file, metadata, compressors, utf8: false, ...range });
        yield records.map((record) => ({ line: ++line, cells: columns.map((column) => cellText(record[column])) }));
      }
    },
  };
}
