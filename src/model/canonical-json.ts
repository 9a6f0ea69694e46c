import { compareText } from './order.js';

/**
 * JSON without spaces and with each object's keys in order, so that equal values give equal text. A list that starts
 * with a scalar is written as it is. Stored checksums are made of this text, so not one byte of it may change.
 */
export function canonicalJson(value: unknown): string {
  if (Array.isArray(value) && typeof value[0] === 'object') return `[${value.map(canonicalJson).join(',')}]`;
  if (typeof value !== 'object' || value === null || Array.isArray(value)) return JSON.stringify(value) ?? 'null';
  const entries = Object.entries(value).filter(([, each]) => each !== undefined);
  entries.sort(([a], [b]) => compareText(a, b));
  return `{${entries.map(([key, each]) => `${JSON.stringify(key)}:${canonicalJson(each)}`).join(',')}}`;
}
