import type { AssetFacts } from '../../model/asset.js';
import { valueFor } from '../../model/batches.js';
import type { Skipped } from '../../model/delivery.js';
import { nameOf, stemOf } from '../../model/file-names.js';

const WORD = /[\p{L}\p{N}]+/gu;

/** Stands where a forgotten name stood. */
export const NO_NAME = '(forgotten)';

/** Prepares a test of whether free text names one of the assets or keys, as whole words in any letter case. */
export function mentionTest(
  assets: readonly (Pick<AssetFacts, 'path'> & { id: string })[],
  keys: readonly string[],
): (text: string) => boolean {
  const wordsOf = (text: string): string[] => text.normalize().toLowerCase().match(WORD) ?? [];
  const names = [
    ...assets.flatMap(({ id, path }) => (path === undefined ? id : [id, nameOf(path), stemOf(path)])),
    // A key that belongs to one collection is written without it in that collection's files.
    ...keys.flatMap((key) => [key, key.slice(key.indexOf('/') + 1)]),
  ];
  const byLength = new Map<number, Set<string>>();
  for (const words of names.map(wordsOf)) {
    // A bare count such as "3" in a sentence names nobody.
    if (!/^\d{0,3}$/.test(words.join(' '))) valueFor(byLength, words.length, () => new Set()).add(words.join(' '));
  }
  return (text) => {
    const words = wordsOf(text);
    return [...byLength].some(([length, known]) =>
      words.some((_, i) => known.has(words.slice(i, i + length).join(' '))),
    );
  };
}

/** What an ingest noted, without the names. A file that was not checked is still counted. */
export function withoutMentions<Notes extends { skipped: Skipped[]; warnings: string[] }>(
  notes: Notes,
  mentions: (text: string) => boolean,
): Notes {
  return {
    ...notes,
    skipped: notes.skipped.map((each) =>
      mentions(each.path) || mentions(each.reason)
        ? { ...each, path: NO_NAME, reason: 'it names something forgotten' }
        : each,
    ),
    warnings: notes.warnings.filter((warning) => !mentions(warning)),
  };
}
