import {
  findKeyInNames,
  findKeysInFolders,
  findWordedKeys,
  type NamedFile,
} from '../../../formats/names/key-in-names.js';
import { groupBy } from '../../../model/batches.js';
import { shellWords } from '../../../model/command-line.js';
import { sumOf } from '../../../model/counting.js';
import type { DeliveredLink, ReadNotes } from '../../../model/delivery.js';
import { countOf } from '../../../model/phrases.js';
import { isContinuous, type Verdict } from './check-families.js';
import type { Family, Subject } from './family.js';
import type { PixelJudge } from './pixel-judge.js';

const SEQUENCES_TRIED = 4;
const KEY_KINDS = new Set(['identity', 'session', 'recording']);

/** Says so where numbered pictures are frames, by their names or their looks, of recordings that nothing names. */
export async function warnOfBareFrames(unnamed: readonly Family[], pixels: PixelJudge): Promise<string[]> {
  const longest = unnamed.toSorted((a, b) => b.members.length - a.members.length).slice(0, SEQUENCES_TRIED);
  if (longest.length === 0) return [];
  const judge = await pixels.judgeFor(unnamed);
  for (const family of longest) {
    const { path, stem } = family.members[0]!.subject;
    if (!/frame/i.test(stem) && !(await isContinuous(family, judge))) continue;
    return [
      `Files such as ${path} look like video frames, but their lineage is missing: nothing says which recording each is from. ` +
        "Give it with --table, or with a --pattern such as '{recording}/{*}' or '{recording}_{frame}'.",
    ];
  }
  return [];
}

/** Prints the pattern that would use what looks like a key in the paths of files that have none, for the audit to watch. */
export function noteKeysInPaths(subjects: readonly Subject[], notes: ReadNotes): void {
  const lacking = (isKey: (link: DeliveredLink) => unknown): NamedFile[] => {
    const keyless = subjects.filter(({ row }) => !row.links?.some((link) => !link.pending && isKey(link)));
    if (keyless.length < subjects.length / 2) return [];
    return keyless.map(({ path, stem, row }) => ({ path, stem, label: row.facts.labels?.[0] }));
  };
  const keyless = lacking(({ kind, detail }) => KEY_KINDS.has(kind) || detail?.operation);
  const leading = findKeyInNames(keyless);
  const inNames = leading ? [leading] : findWordedKeys(keyless);
  // A recording that was inferred from a file's name says nothing about the patient in its folder's.
  const inFolders = findKeysInFolders(lacking(({ kind }) => kind === 'identity'));
  for (const { example, key, kind, pattern } of [...inNames, ...inFolders]) {
    if (kind !== undefined && lacking((link) => link.kind === kind).length === 0) continue;
    const args = ['--pattern', pattern];
    notes.unusedKeys.push({ pattern, kind, args });
    notes.warnings.push(
      `Names such as ${example} hold what looks like a key (${key}), but it joins nothing. ` +
        `If files that share it belong together, add ${shellWords(args)}.`,
    );
  }
}

/** One line for each rule whose links the pixels did not bear out. */
export function warnOfPending(verdicts: readonly Verdict[]): string[] {
  const pending = verdicts.filter(({ pending, members }) => pending && members.length > 0);
  return [...groupBy(pending, ({ family }) => family.origin.source)].map(([rule, own]) => {
    const files = sumOf(own, ({ members }) => members.length);
    return (
      `The ${rule} would join ${countOf(files, 'file')} to others, such as ${own[0]!.members.at(-1)!.subject.path}, ` +
      'but the pixels do not confirm it. Those links are pending and join nothing; `unseen link` confirms one.'
    );
  });
}
