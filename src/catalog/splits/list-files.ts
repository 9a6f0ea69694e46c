import { readNameList } from '../../formats/name-lists.js';
import { invalidSplit } from './invalid-split.js';
import type { SplitOptions } from './split-options.js';

/** The names in list files, for `exclude` or `trainOnly`. */
export async function readListFiles(files: readonly string[]): Promise<string[]> {
  return (await Promise.all(files.map(readNameList))).flat().map(({ name }) => name);
}

/** The pins in a list file: all to `partition`, or without one, each to the partition in its row. */
export async function readPinFile(file: string, partition?: string): Promise<NonNullable<SplitOptions['pins']>> {
  return (await readNameList(file)).map(({ name: id, partition: own }) => {
    const wanted = partition ?? own;
    if (wanted !== undefined) return { id, partition: wanted };
    throw invalidSplit(`${file} gives no partition for ${id}.`, `Add a split column, or write --pin test=${file}.`);
  });
}
