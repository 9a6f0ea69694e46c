import { compareText } from '../../model/order.js';
import { looksLikeDate } from './dates.js';
import type { Field } from './field-names.js';

const YES = new Set(['1', '1.0', 'true', 't', 'yes', 'y', 'x', 'wahr', 'vrai']);
const NO = new Set(['0', '0.0', 'false', 'f', 'no', 'n', 'falsch', 'faux']);

export function parseBoolean(cell: string): boolean | undefined {
  const word = cell.toLowerCase();
  return YES.has(word) || (NO.has(word) ? false : undefined);
}

/** A whole number from 0, also as pandas (`12.0`) and spreadsheets (`1,200`) write one. */
export function parseFrame(cell: string): number | undefined {
  if (/^[1-9]\d{0,2}([,. '\u00a0\u202f]\d{3})+$/.test(cell)) return Number(cell.replace(/\D/g, ''));
  return /^\d{1,15}([.,]0+)?$/.test(cell) ? Number.parseInt(cell, 10) : undefined;
}

/** Seconds from `7.5`, `7,5`, `1:07.5` or `0:01:07`. */
export function parseSeconds(cell: string): number | undefined {
  // A mark that differs from the decimal one parts thousands: `1,234.5`, `1.234,5`, `1 234,5`.
  const [, thousands, , fraction] = /^(\d{1,3}([,.' \u00a0\u202f])\d{3})(?!\2)[.,](\d+)$/.exec(cell) ?? [];
  if (thousands) return Number(`${thousands.replace(/\D/, '')}.${fraction}`);
  if (!/^(\d+:){0,2}(\d+([.,]\d*)?|[.,]\d+)(e[+-]?\d\d?)?$/i.test(cell)) return undefined;
  return cell.split(':').reduce((seconds, part) => seconds * 60 + Number(part.replace(',', '.')), 0);
}

/** The items of a cell that holds a list as JSON or Python writes one, or nothing for any other cell. */
export function parseList(cell: string): string[] | undefined {
  if (!cell.startsWith('[') || !cell.endsWith(']')) return undefined;
  for (const json of [cell, cell.replaceAll("'", '"')]) {
    try {
      const items = (JSON.parse(json) as unknown[]).filter((item) => item !== null);
      return items.map((item) => (typeof item === 'object' ? JSON.stringify(item) : String(item).trim()));
    } catch {
      // Perhaps in the other kind of quotes, or else it is text that happens to be in brackets.
    }
  }
  return undefined;
}

/** A cell's labels, sorted and distinct. Commas part them only on request: "tench, Tinca tinca" is one label. */
export function parseLabels(cell: string, atCommas: boolean): string[] {
  const labels = parseList(cell) ?? cell.split(atCommas ? /[|;,]/ : /[|;]/);
  return [...new Set(labels.map((label) => label.trim().normalize()))].filter(Boolean).sort(compareText);
}

/** Undoes the ways that text is shielded from a spreadsheet: `="007"` and `'=text`. */
export function unshield(cell: string): string {
  if (cell.startsWith("'")) return /^'+[=+\-@]/.test(cell) ? cell.slice(1) : cell;
  return cell.startsWith('="') && cell.endsWith('"') ? cell.slice(2, -1) : cell;
}

/** Whether a cell has the form that a field needs. Most fields take any text. */
export function looksLikeValueOf(field: Field, cell: string): boolean {
  if (field === 'captured_at' || field === 'labelled_at') return looksLikeDate(cell);
  if (field === 'start' || field === 'end') return parseSeconds(cell) !== undefined;
  return field !== 'frame' || parseFrame(cell) !== undefined;
}

/** Whether a spreadsheet has cut a long number down to `1.23457E+11`, which many different ones become. */
export function isRounded(cell: string): boolean {
  return cell.includes('E+') && /^\d[.,]\d{1,5}E\+\d\d$/.test(cell);
}
