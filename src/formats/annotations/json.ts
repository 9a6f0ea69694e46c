export type JsonObject = Record<string, unknown>;

/** Starts a string that stands for the JSON which follows it. No annotation's own text starts so. */
const UNPARSED = '\u0000json ';
/** As JSON spells it. It is ASCII, since any other character would double the memory of all text around it. */
const SPELT_UNPARSED = JSON.stringify(UNPARSED).slice(1, -1);
const MAY_HOLD_ODD_NUMBER = /"\s*:\s*-?\d{16}|NaN|Infinity/;
const STRING_OR_ODD_NUMBER = /"[^"\\]*(?:\\.[^"\\]*)*"|(?<![\d.eE+-])-?(?:\d{16,}(?![\d.eE])|NaN|Infinity)/g;
const UNPARSED_VALUE = /"\\u0000json ([^"]*)"/g;
const OUTLINES = /"segmentation"\s*:\s*(\[[\d\s.,eE+\-[\]]*\])/;

/** `JSON.parse`, except that a 64-bit ID, or the NaN that Python writes, is a string that `stringifyJson` turns back. */
export function parseJson<Value>(text: string): Value {
  if (!MAY_HOLD_ODD_NUMBER.test(text)) return JSON.parse(text);
  return JSON.parse(
    text.replace(STRING_OR_ODD_NUMBER, (token) => (token.startsWith('"') ? token : `"${SPELT_UNPARSED}${token}"`)),
  );
}

/** Outlines are most of a COCO file, and parsing their numbers most of the work. This leaves them as text. */
export function withOutlinesUnparsed(annotation: string): string {
  return annotation.replace(
    OUTLINES,
    (_, lists: string) => `"segmentation":"${SPELT_UNPARSED}${lists.replace(/\s+/g, '')}"`,
  );
}

/** The value, parsed if it was left as text. */
export function parsed(value: unknown): unknown {
  return typeof value === 'string' && value.startsWith(UNPARSED) ? JSON.parse(textOf(value)) : value;
}

export function stringifyJson(value: unknown): string {
  const text = JSON.stringify(value);
  return text.includes(SPELT_UNPARSED) ? text.replace(UNPARSED_VALUE, '$1') : text;
}

/** A scalar as the file spelt it, so that the ID `7` and the ID `"7"` meet. */
export function textOf(value: unknown): string {
  return String(value).replace(UNPARSED, '');
}

export function isJsonObject(value: unknown): value is JsonObject {
  return typeof value === 'object' && value !== null && !Array.isArray(value);
}
