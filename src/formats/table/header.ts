import { fieldSpelt, spellingKey } from '../fields/field-names.js';
import type { TableRow } from './table.js';

const MOST_TITLE_ROWS = 30;

/**
 * Picks the header from a table's first rows that have text: the row that names most known columns, or else the first
 * that is about as full as the rows below it.
 */
export function findHeader(rows: readonly TableRow[], expectedColumns: readonly string[]): TableRow | undefined {
  const expected = new Set(expectedColumns.map(spellingKey));
  const candidates = rows.slice(0, MOST_TITLE_ROWS);
  const filled = (row: TableRow): number => row.cells.filter(Boolean).length;
  const fullest = Math.max(...candidates.map(filled));
  const firstFull = candidates.findIndex((row) => filled(row) === fullest);

  const scores = candidates.map((row, index) => {
    const known = new Set(row.cells.filter((cell) => fieldSpelt(cell) || expected.has(spellingKey(cell)))).size;
    // One familiar word is no evidence in a lone title cell, nor below a full row, where it may well be a label.
    return known === 1 && (index > firstFull || (filled(row) === 1 && fullest > 2)) ? 0 : known;
  });
  const best = Math.max(...scores);
  if (best > 0) return candidates[scores.lastIndexOf(best, Math.max(firstFull, scores.indexOf(best)))];
  return candidates.find((row) => filled(row) > fullest / 2);
}
