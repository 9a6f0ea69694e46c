import type { SimilarityEdge } from '../../model/edge.js';
import type { EdgeFilter } from '../../stores/graph-store.js';

/** The store's filter, for edges that are already in memory. */
export function matchesEdge(filter: EdgeFilter, edge: SimilarityEdge): boolean {
  const isReviewed = edge.reviewed ?? false;
  const { kinds = [edge.kind], statuses = [edge.status], reviewed = isReviewed, minScore = 0, maxScore = 1 } = filter;
  return (
    kinds.includes(edge.kind) &&
    statuses.includes(edge.status) &&
    reviewed === isReviewed &&
    edge.score >= minScore &&
    edge.score <= maxScore
  );
}
