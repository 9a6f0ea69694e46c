import type { NodeNo } from '../../model/asset.js';
import { valueFor } from '../../model/batches.js';
import { bindsKind, type Claim } from '../../model/claim.js';
import { COLLECTION } from '../../model/collection.js';
import type { Snapshot } from '../../model/snapshot.js';
import { coveredAssets } from '../../splitting/board.js';
import { watchedKeysOf } from '../audit/watched-keys.js';
import type { View } from '../core/view.js';

/** The nodes that an audit would not want apart: those that share an unused key, and two spellings of one key. */
export async function findDoubts(
  { graph, at }: View,
  snapshot: Snapshot,
  { claim, collections: names }: { claim: Claim; collections: readonly string[] },
): Promise<NodeNo[][]> {
  const collections = (await graph.getDocuments(at, COLLECTION, names)).filter((each) => each !== undefined);
  const spellings = collections
    .flatMap(({ lookalikeKeys = [] }) => lookalikeKeys)
    .filter(([key]) => bindsKind(claim, snapshot.entities[key]!.kind));
  const sharers = watchedKeysOf(collections, claim).flatMap(({ valuesOf }) => {
    const byValue = new Map<string, NodeNo[]>();
    for (const no of coveredAssets(snapshot, names))
      for (const value of valuesOf(snapshot.assets[no]!)) valueFor(byValue, value, () => []).push(no);
    return [...byValue.values()].filter(({ length }) => length > 1);
  });
  return [...spellings, ...sharers];
}
