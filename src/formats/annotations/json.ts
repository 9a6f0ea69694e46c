import { compareText } from '../../model/order.js';

export type JsonObject = Record<string, unknown>;

/** Starts a string that stands for a whole number too long for a double. It is a noncharacter, so no text holds it. */
const LONG_NUMBER = '\uFDD0';
const MAY_HOLD_LONG_NUMBER = /"\s*:\s*-?\d{16}/;
const STRING_OR_LONG_NUMBER = /"(?:[^"\\]|\\.)*"|:\s*(-?\d{16,})(?![\d.eE])/g;
const MARKED_NUMBER = /"\uFDD0(-?\d+)"/g;

/** `JSON.parse`, except that a 64-bit ID is kept exactly, as a string that `stringifyJson` turns back. */
export function parseJson<Value>(text: string): Value {
  if (!MAY_HOLD_LONG_NUMBER.test(text)) return JSON.parse(text);
  return JSON.parse(
    text.replace(STRING_OR_LONG_NUMBER, (match, digits) => (digits ? `:"${LONG_NUMBER}${digits}"` : match)),
  );
}

export function stringifyJson(value: unknown): string {
  const text = JSON.stringify(value);
  return text.includes(LONG_NUMBER) ? text.replace(MARKED_NUMBER, '$1') : text;
}

/** A scalar as the file spelt it, so that the ID `7` and the ID `"7"` meet. */
export function textOf(value: unknown): string {
  return String(value).replace(LONG_NUMBER, '');
}

export function isJsonObject(value: unknown): value is JsonObject {
  return typeof value === 'object' && value !== null && !Array.isArray(value);
}

/** A value's JSON with keys in order, so that equal content gives equal text. */
export function canonicalJson(value: unknown): string {
  if (Array.isArray(value) && typeof value[0] === 'object') return `[${value.map(canonicalJson).join(',')}]`;
  if (!isJsonObject(value)) return JSON.stringify(value) ?? 'null';
  const keys = Object.keys(value).filter((key) => value[key] !== undefined);
  const members = keys.sort(compareText).map((key) => `${JSON.stringify(key)}:${canonicalJson(value[key])}`);
  return `{${members.join(',')}}`;
}
