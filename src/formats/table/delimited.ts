import Papa from 'papaparse';
import { groupBy } from '../../model/batches.js';
import type { BadRows } from '../bad-rows.js';
import type { RawTable, TableRow } from './table.js';
import { type OpenText, openText } from './text.js';

const DELIMITERS = [',', '\t', ';', '|'];
const SAMPLE_ROWS = 100;
/** Far above any real cell, masks in run-length form included. Beyond it a quote was surely left open. */
const LONGEST_ROW = 2 ** 24;
const QUOTE_REMEDY = 'Close the quote, and write a quote inside a cell as two ("").';

/** CSV, with whichever of the usual delimiters it was saved with. */
export async function openDelimited(file: string): Promise<RawTable> {
  const source = await openText(file);
  let delimiter = DELIMITERS[0]!;
  for await (const text of source.pieces()) {
    delimiter = chooseDelimiter(text);
    break;
  }
  return { rows: (bad) => readRows(source, delimiter, bad) };
}

/** The one that gives most rows the same number of cells. The parser's own guess is misled by title rows. */
function chooseDelimiter(text: string): string {
  const scores = DELIMITERS.map((delimiter) => {
    const { data } = Papa.parse<string[]>(text, { delimiter, newline: '\n', preview: SAMPLE_ROWS });
    const byWidth = groupBy(data, (cells) => cells.length);
    byWidth.delete(1);
    return Math.max(0, ...[...byWidth].map(([width, rows]) => rows.length + 1 - 1 / width));
  });
  return DELIMITERS[scores.indexOf(Math.max(...scores))]!;
}

async function* readRows(source: OpenText, delimiter: string, bad: BadRows): AsyncGenerator<TableRow[]> {
  let line = 1;
  let unfinished = '';
  for await (const piece of source.pieces()) {
    const text = unfinished + piece;
    const parser = new Papa.Parser({ delimiter, newline: '\n' });
    const { data, errors, meta } = parser.parse(text, 0, true) as Papa.ParseResult<string[]>;
    const hasQuotes = text.includes('"');
    const rows = data.map((cells): TableRow => {
      const row = { line: line++, cells };
      if (hasQuotes) for (const cell of cells) if (cell.includes('\n')) line += cell.split('\n').length - 1;
      return row;
    });
    const misquoted = new Set(errors.map((error) => rows[error.row!]));
    for (const row of misquoted) if (row) bad.add(row.line, 'text follows a closing quote', QUOTE_REMEDY);
    yield misquoted.size > 0 ? rows.filter((row) => !misquoted.has(row)) : rows;
    unfinished = text.slice(meta.cursor);
    if (unfinished.length > LONGEST_ROW) break;
  }
  if (unfinished !== '') bad.add(line, 'a quote is never closed', QUOTE_REMEDY);
}
