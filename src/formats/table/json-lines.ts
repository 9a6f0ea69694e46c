import { BadRows } from '../bad-rows.js';
import { cellText, type RawTable, type TableRow } from './table.js';
import { type OpenText, openText } from './text.js';

type JsonRecord = Record<string, unknown>;

const STRING_OR_NUMBER = /"[^"\\]*(?:\\.[^"\\]*)*"|-?\d[\d.eE+-]*/g;

/** One JSON object a line. The columns are all keys of all lines, since a rare one may first appear on the last. */
export async function openJsonLines(file: string): Promise<RawTable> {
  const source = await openText(file);
  const keys = new Set<string>();
  const malformed = new BadRows(file);
  for await (const batch of readRecords(source, malformed)) {
    for (const { record } of batch) for (const key in record) keys.add(key);
  }
  if (keys.size === 0) malformed.throwIfAny();
  const columns = [...keys];
  return {
    columns,
    async *rows(bad): AsyncGenerator<TableRow[]> {
      for await (const batch of readRecords(source, bad)) {
        yield batch.map(({ line, record }) => ({
          line,
          cells: columns.map((key) => (Object.hasOwn(record, key) ? cellText(record[key]) : '')),
        }));
      }
    },
  };
}

async function* readRecords(source: OpenText, bad: BadRows): AsyncGenerator<{ line: number; record: JsonRecord }[]> {
  for await (const lines of source.lines()) {
    const records = [];
    for (const { line, text } of lines) {
      const record = parseRecord(text);
      if (record) records.push({ line, record });
      else bad.add(line, 'not a JSON object', 'Write one complete object on each line, such as {"id": "a"}.');
    }
    yield records;
  }
}

function parseRecord(text: string): JsonRecord | undefined {
  // As numbers, two 64-bit IDs could round to one.
  const quoteLong = (token: string): string => (/^-?\d{16,}$/.test(token) ? `"${token}"` : token);
  try {
    return text.startsWith('{')
      ? JSON.parse(/[:,[]\s*-?\d{16}/.test(text) ? text.replace(STRING_OR_NUMBER, quoteLong) : text)
      : undefined;
  } catch {
    return undefined;
  }
}
