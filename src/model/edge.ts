import type { Asset, NodeNo } from './asset.js';
import { shortDigest } from './digest.js';

export const EDGE_KINDS = ['IDENTICAL', 'COPY', 'CONTAINS', 'RELATED'] as const;
export type EdgeKind = (typeof EDGE_KINDS)[number];

export const STATUSES = ['CONFIRMED', 'PENDING', 'REJECTED'] as const;
export type Status = (typeof STATUSES)[number];

/** How asset `a` lies on asset `b`. */
export interface Alignment {
  /**
   * `[m0, m1, m2, m3, m4, m5]` takes a point of `a` to `b`: `x' = m0·x + m1·y + m2`, `y' = m3·x + m4·y + m5`.
   * Each upright picture spans 0 to 1 in both directions.
   */
  matrix: number[];
  /** For video: the moments of `a` and of `b` at which the shared part starts, and its length. */
  time?: { aStartSeconds: number; bStartSeconds: number; durationSeconds: number };
}

/** Visual evidence about two assets. In a `CONTAINS` edge `a` holds `b` or overlaps it. */
export interface SimilarityEdge {
  /** From `edgeId`. */
  id: string;
  a: NodeNo;
  b: NodeNo;
  kind: EdgeKind;
  /** A reviewer's verdict where `reviewed`, else the rule's. */
  status: Status;
  reviewed?: true;
  /** From 0 to 1; comparable only within one method and version. */
  score: number;
  method: string;
  version: string;
  /** The evidence as a phrase: "same bytes", "mirrored, 62% crop, turned 8°". */
  evidence: string;
  alignment?: Alignment;
}

type EdgeEnd = Pick<Asset, 'id' | 'sha256'>;

/**
 * Names the edge between two assets, in either order. It ignores kind and method, so a review outlives any rescan,
 * and includes the bytes, so a review does not outlive the pictures that were judged.
 */
export function edgeId(a: EdgeEnd, b: EdgeEnd): string {
  const [first, second] = a.id < b.id ? [a, b] : [b, a];
  return `e${shortDigest(JSON.stringify([first.id, first.sha256, second.id, second.sha256]))}`;
}
