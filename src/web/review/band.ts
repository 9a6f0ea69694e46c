import { useEffect } from 'react';
import type { BandedFragment, BandsQuery, EdgeFilter } from '../api/generated.js';
import type { Pages } from '../api/hooks.js';
import { inWords } from '../ui/names.js';

export type Band = BandsQuery['calibration']['bands'][number];

export function nameOf({ kind, minScore, maxScore }: Band): string {
  return `${inWords(kind)} ${minScore.toFixed(2)}–${maxScore.toFixed(2)}`;
}

export function unreviewedIn({ edges, accepted, rejected }: Band): number {
  return edges - accepted - rejected;
}

/** It takes in the band's unreviewed edges, and some that `useEdgesIn` leaves out. */
export function filterOf({ kind, statusByRule, minScore, maxScore }: Band): EdgeFilter {
  return { kinds: [kind], statuses: [statusByRule], reviewed: false, minScore, maxScore };
}

/** Fetches pages until they hold this many edges of the band, or there are no more. */
export function useEdgesIn<Data, Edge extends BandedFragment>(
  { method, version, maxScore }: Band,
  pages: Pages<Data, Edge>,
  wanted = Number.POSITIVE_INFINITY,
): { edges: Edge[]; isComplete: boolean } {
  // The filter's upper end is inclusive, and a band's is not, except at the very top.
  const edges = (pages.data?.items ?? []).filter(
    (edge) => edge.method === method && edge.version === version && (edge.score < maxScore || maxScore === 1),
  );
  const { hasNextPage, isFetching, isError, isSuccess, fetchNextPage } = pages;
  const needsMore = hasNextPage && edges.length < wanted;
  useEffect(() => {
    if (needsMore && !isFetching && !isError) fetchNextPage();
  }, [needsMore, isFetching, isError, fetchNextPage]);
  return { edges: edges.slice(0, wanted), isComplete: isSuccess && !needsMore && !isFetching };
}
