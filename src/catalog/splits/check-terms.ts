import { compareText } from '../../model/order.js';
import { listOf } from '../../model/phrases.js';
import type { Snapshot } from '../../model/snapshot.js';
import { coveredAssets } from '../../splitting/board.js';
import { foldTerm } from '../../splitting/constraints.js';
import { invalidSplit } from './invalid-split.js';
import type { SplitOptions } from './split-options.js';

/** A misspelt licence would silently leave out all that has it. */
export function checkTerms(
  snapshot: Snapshot,
  collections: readonly string[],
  { licenses, consents }: SplitOptions,
): void {
  for (const [field, terms] of [
    ['license', licenses],
    ['consent', consents],
  ] as const) {
    if (!terms?.length) continue;
    const used = new Set(coveredAssets(snapshot, collections).flatMap((no) => snapshot.assets[no]![field] ?? []));
    const unused = terms.find((term) => ![...used].some((each) => foldTerm(each) === foldTerm(term)));
    if (unused === undefined) continue;
    throw invalidSplit(
      `No asset of this split has the ${field} "${unused}".`,
      used.size > 0
        ? `Choose from ${listOf([...used].sort(compareText), 20)}.`
        : `Ingest it first, with --map ${field}=COLUMN.`,
    );
  }
}
