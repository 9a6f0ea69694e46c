import { UserError } from '../../model/errors.js';
import { folderOf, nameOf } from '../../model/file-names.js';
import { isClassName, partitionInName } from '../folder/layout.js';
import { mediaTypeOf } from '../folder/media-types.js';
import type { Table, TableRow } from './table.js';
import { openText } from './text.js';

/**
 * A list without a header, as a table: on each line a name, and perhaps a label. Where the labels are missing, or only
 * number the folders, the folder is the label: UCF101 numbers the classes in its training list and not in its test list.
 */
export async function openNameList(file: string): Promise<Table> {
  const source = await openText(file);
  async function* entries(): AsyncGenerator<TableRow[]> {
    for await (const lines of source.lines()) {
      yield lines
        .filter(({ text }) => !text.startsWith('#'))
        .map(({ line, text }) => ({ line, cells: splitEntry(text) }));
    }
  }
  for await (const sample of entries()) {
    if (sample.length === 0) continue;
    const namesFiles = sample.some(({ cells }) => mediaTypeOf(cells[0]!) || cells[0]!.includes('/'));
    const byFolder = labelsRepeatFolders(sample);
    async function* rows(): AsyncGenerator<TableRow[]> {
      for await (const batch of entries()) {
        if (byFolder) for (const { cells } of batch) cells[1] = classFolderOf(cells[0]!) || cells[1]!;
        yield batch;
      }
    }
    return { file, columns: [namesFiles ? 'path' : 'id', 'label'], sample, rows };
  }
  throw new UserError('EMPTY_TABLE', `${file} is empty.`, 'Give a list with one name on each line.');
}

/** Names may hold spaces, so the label is what follows a media extension. */
function splitEntry(text: string): string[] {
  const end = [...text.matchAll(/\.\w{2,5}(?="?([\s,;]|$))/g)].findLast(([extension]) => mediaTypeOf(`a${extension}`));
  const length = end ? end.index + end[0].length : text.length;
  return [text.slice(0, length).replace(/^"|"$/g, ''), text.slice(length).replace(/^[\s,;"]+/, '')];
}

function classFolderOf(path: string): string {
  const name = nameOf(folderOf(path.replaceAll('\\', '/')));
  return isClassName(name) && name !== '.' && !partitionInName(name) ? name : '';
}

function labelsRepeatFolders(sample: readonly TableRow[]): boolean {
  if (sample.every(({ cells }) => cells[1] === '')) return true;
  const count = (keyOf: (cells: string[]) => string): number => new Set(sample.map(({ cells }) => keyOf(cells))).size;
  const pairs = count(([path, label]) => `${classFolderOf(path!)}/${label}`);
  const areNumbers = sample.every(({ cells }) => /^\d+$/.test(cells[1]!));
  return areNumbers && pairs === count(([path]) => classFolderOf(path!)) && pairs === count(([, label]) => label!);
}
