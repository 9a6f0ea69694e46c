import type { Verbatim } from '../annotations/annotation.js';
import { decode } from '../annotations/verbatim.js';

/** One object: its class, then a box, an outline or a pose, scaled to the picture. */
export interface LabelRow {
  classNo: number;
  values: number[];
}

const BOX_VALUES = 4;

/** A label file's rows, and the numbers of the lines that are no row. */
export function parseLabels(file: Verbatim): { rows: LabelRow[]; badLines: number[] } {
  const [rows, badLines]: [LabelRow[], number[]] = [[], []];
  for (const [index, line] of decode(file)
    .split(/\r\n?|\n/)
    .entries()) {
    if (line.trim() === '') continue;
    const [classNo = -1, ...values] = line.trim().split(/\s+/).map(Number);
    const isRow = Number.isInteger(classNo) && classNo >= 0 && values.length >= BOX_VALUES;
    if (isRow && values.every(Number.isFinite)) rows.push({ classNo, values });
    else badLines.push(index + 1);
  }
  return { rows, badLines };
}

/** A class that the dataset does not name goes by its number. */
export function classNameOf(names: readonly string[], classNo: number): string {
  return names[classNo] ?? String(classNo);
}
