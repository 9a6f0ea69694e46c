import { UserError } from '../../model/errors.js';
import { mediaTypeOf } from '../folder/media-types.js';
import type { Table, TableRow } from './table.js';
import { readLines } from './text.js';

/**
 * A list of names without a header, one a line, as a table. A name may be followed by a class number, which is
 * kept as the label unless the name has a folder to give one: UCF101 numbers the classes of its training list only.
 */
export async function readNameList(file: string): Promise<Table> {
  async function* rows(): AsyncGenerator<TableRow[]> {
    for await (const lines of readLines(file)) {
      yield lines
        .filter(({ text }) => !text.startsWith('#'))
        .map(({ line, text }) => ({ line, cells: splitEntry(text) }));
    }
  }
  for await (const sample of rows()) {
    if (sample.length === 0) continue;
    const namesFiles = sample.some(({ cells }) => mediaTypeOf(cells[0]!) || cells[0]!.includes('/'));
    return { file, columns: [namesFiles ? 'path' : 'id', 'label'], sample, rows };
  }
  throw new UserError('EMPTY_TABLE', `${file} is empty.`, 'Give a list with one name on each line.');
}

function splitEntry(text: string): string[] {
  const [, name = text, rest = ''] = /^(.+?\.\w{2,5})[\s,;]+(\S.*)$/.exec(text) ?? [];
  const isPair = mediaTypeOf(name) && !mediaTypeOf(text.replace(/[\s,;]+-?\d+$/, '').slice(name.length));
  const [entry, label] = isPair ? [name, rest] : [text, ''];
  const folder = /([^/\\]+)[/\\][^/\\]+$/.exec(entry)?.[1];
  return [entry.replace(/^"(.*)"$/, '$1'), folder !== undefined && /^\d*$/.test(label) ? '' : label];
}
