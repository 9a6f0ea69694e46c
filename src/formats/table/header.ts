import { fieldSpelt, spellingKey } from '../fields/field-names.js';
import { mediaTypeOf } from '../folder/media-types.js';
import type { TableRow } from './table.js';

const MOST_TITLE_ROWS = 30;

/**
 * Picks the header from a table's first rows that have text: the row that names most known columns, or else the first
 * that is about as full as the rows below it. A table that starts with a file's name has none, and gets `column1`
 * and so on.
 */
export function findHeader(rows: readonly TableRow[], expectedColumns: readonly string[]): TableRow | undefined {
  const expected = new Set(expectedColumns.map(spellingKey));
  const candidates = rows.slice(0, MOST_TITLE_ROWS);
  const filled = (row: TableRow): number => row.cells.filter(Boolean).length;
  const fullest = Math.max(...candidates.map(filled));
  const firstFull = candidates.findIndex((row) => filled(row) === fullest);
  const first = candidates[firstFull];
  const isData = (row: TableRow): boolean => row.cells.some(mediaTypeOf);
  if (
    first &&
    firstFull === 0 &&
    isData(first) &&
    !candidates.some((row) => row.cells.some(fieldSpelt) && !isData(row))
  ) {
    return { line: 0, cells: first.cells.map((_, index) => `column${index + 1}`) };
  }

  const scores = candidates.map((row, index) => {
    const known = new Set(row.cells.filter((cell) => fieldSpelt(cell) || expected.has(spellingKey(cell)))).size;
    // One familiar word is no evidence in a lone title cell, nor below a full row, where it may well be a label.
    return known === 1 && (index > firstFull || (filled(row) === 1 && fullest > 2)) ? 0 : known;
  });
  const best = Math.max(...scores);
  if (best > 0) return candidates[scores.lastIndexOf(best, Math.max(firstFull, scores.indexOf(best)))];
  return candidates.find((row) => filled(row) > fullest / 2);
}
