import readXlsxFile from 'read-excel-file/node';
import { UserError } from '../../model/errors.js';
import { listOf } from '../../model/phrases.js';
import { fieldSpelt } from '../fields/field-names.js';
import { cellText, type RawTable } from './table.js';

const ROWS_SEARCHED = 30;

/** The sheet of a workbook that holds the table. Covers and notes are passed over, but a second table is refused. */
export async function openExcel(file: string): Promise<RawTable> {
  const sheets = (await readXlsxFile(file, { parseNumber: numberText })).filter(({ data }) => data.length > 0);
  const isHeader = (row: unknown[]): boolean => row.filter((cell) => fieldSpelt(cellText(cell))).length > 1;
  const tables = sheets.filter(({ data }) => data.slice(0, ROWS_SEARCHED).some(isHeader));
  const candidates = tables.length > 0 ? tables : sheets;
  if (candidates.length > 1) {
    throw new UserError(
      'SEVERAL_SHEETS',
      `${file} has tables on several sheets: ${listOf(candidates.map(({ sheet }) => sheet))}.`,
      'Put all rows on one sheet, or save each sheet as a CSV file.',
    );
  }
  const data = candidates[0]?.data ?? [];
  return { rows: () => [data.map((cells, index) => ({ line: index + 1, cells: cells.map(sheetCellText) }))] };
}

/** Whole numbers keep every digit; fractions lose the noise of `0.10000000000000001`. */
function numberText(stored: string): string {
  return /^-?\d+$/.test(stored) ? stored : String(Number(stored));
}

/** A spreadsheet's times have no zone, and its dates no time. */
function sheetCellText(value: unknown): string {
  if (!(value instanceof Date)) return cellText(value);
  return cellText(new Date(Math.round(value.getTime() / 1000) * 1000)).replace(/(T00:00:00)?\.000Z$/, '');
}
