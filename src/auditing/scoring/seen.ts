import type { NodeNo } from '../../model/asset.js';
import type { SimilarityEdge } from '../../model/edge.js';
import type { Boundary, Evaluation } from '../boundary.js';

/**
 * Prepares a test of whether a model may have seen an asset of this evaluation: its group, or one that `edges` tie it
 * to, reaches the training data or the `val` that the model was chosen on.
 */
export function seenTest(
  { snapshot, partitions, members, rootOf }: Boundary,
  { partition, training }: Evaluation,
  edges: readonly SimilarityEdge[],
): (asset: NodeNo) => boolean {
  const val = partitions.indexOf('val');
  const isReached = new Uint8Array(snapshot.nodeCount);
  for (const seen of val >= 0 && val !== partition ? [...training, val] : training) {
    for (const asset of members[seen]!) isReached[rootOf[asset]!] = 1;
  }
  const isSeen = isReached.slice();
  for (const { a, b } of edges) {
    isSeen[rootOf[a]!]! |= isReached[rootOf[b]!]!;
    isSeen[rootOf[b]!]! |= isReached[rootOf[a]!]!;
  }
  return (asset) => isSeen[rootOf[asset]!] === 1;
}
