import type { Pair } from '../../matching/match.js';
import { isSameCopy, setsOf, spanningForest } from '../../matching/pairs.js';
import type { JobOptions } from '../../model/progress.js';
import type { Pictures } from './pictures.js';

/** A picture whose best match fails gets one more try. Pages of one template would otherwise all be tried in turn. */
const ROUNDS = 2;

/**
 * Settles the pairs that want a close look. That decodes both files again, so among copies it is spent only on the
 * pairs that would join two sets or may be identical. One that it would not change is dropped, and one that it did not
 * reach is left.
 */
export async function settleByCloseLook(
  pictures: Pictures,
  given: readonly Pair[],
  { onProgress }: JobOptions,
): Promise<Pair[]> {
  const isOpen = ({ certainty }: Pair): boolean => certainty === 'LOOK_CLOSER';
  let pairs = [...given];
  for (let round = 0; round < ROUNDS; round++) {
    const joining = spanningForest(pairs.filter((pair) => pair.kind === 'COPY' && (isSameCopy(pair) || isOpen(pair))));
    const twins = spanningForest(pairs.filter(({ mayBeIdentical }) => mayBeIdentical));
    const wanted = [...new Set([...joining, ...twins, ...pairs.filter(({ kind }) => kind === 'CONTAINS')])].filter(
      isOpen,
    );
    if (wanted.length === 0) break;
    const files = await pictures.filesOf(wanted.flatMap(({ a, b }) => [a, b]));
    const tasks = wanted.map((pair) => ({ pair, files: [files.get(pair.a)!, files.get(pair.b)!] }));
    let done = 0;
    const looked = await pictures.workers.map('lookAt', tasks, (count) => {
      done += count;
      onProgress?.({ stage: 'Looking closely', done, total: tasks.length });
    });
    const settled = new Map(wanted.map((pair, i) => [pair, looked[i]!]));
    pairs = pairs.map((pair) => settled.get(pair) ?? pair);
  }
  const setOf = new Map(setsOf(pairs.filter(isSameCopy)).flatMap((set) => set.map((key) => [key, set] as const)));
  return pairs.filter((pair) => !isOpen(pair) || !setOf.get(pair.a) || setOf.get(pair.a) !== setOf.get(pair.b));
}
