import { EDGE_KINDS, type EdgeKind, STATUSES, type Status } from '../model/edge.js';
import type { EdgeFilter } from './graph-store.js';

/** Both stores index edges by this and then by ID, so a list that merges a few states reads no edge of another. */
export type EdgeState = [status: Status, kind: EdgeKind, reviewed: boolean];

/** The states that the filter lets through, or undefined where it asks nothing of them. */
export function statesOf({ statuses, kinds, reviewed }: EdgeFilter): EdgeState[] | undefined {
  if (!statuses && !kinds && reviewed === undefined) return undefined;
  const verdicts = reviewed === undefined ? [false, true] : [reviewed];
  return STATUSES.filter((status) => statuses?.includes(status) ?? true).flatMap((status) =>
    EDGE_KINDS.filter((kind) => kinds?.includes(kind) ?? true).flatMap((kind) =>
      verdicts.map((isReviewed): EdgeState => [status, kind, isReviewed]),
    ),
  );
}
