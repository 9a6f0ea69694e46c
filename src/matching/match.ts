import type { Affine } from './affine.js';

/**
 * - `SAME`: no doubt is left that what both show is the same picture.
 * - `LOOK_CLOSER`: nothing differs in the views, but they may be too small to show it.
 * - `UNCLEAR`: more differs than edits usually leave.
 * - `DIFFERENT`: something is in one and not the other: a moved pawn, or only a watermark.
 */
export type Certainty = 'SAME' | 'LOOK_CLOSER' | 'UNCLEAR' | 'DIFFERENT';

/** How two pictures are related. */
export interface Match {
  kind: 'COPY' | 'CONTAINS' | 'RELATED';
  certainty: Certainty;
  /** As in `Agreement`. */
  score: number;
  /** What differs between the views, as a share of their detail. It tells the better of two good matches. */
  residual: number;
  /** A close look was taken, or the views are so exactly alike that it could add nothing. */
  isSettled?: boolean;
  /** The views leave open that the two are identical, which only their files can show. */
  mayBeIdentical?: boolean;
  /** From the first picture's unit square to the second's. */
  matrix: Affine;
  /** How much of the first picture, and of the second, both show. Padding is left out. */
  shares: [number, number];
}

/** A match between two pictures that are known by their keys; `a` sorts before `b`. */
export interface Pair extends Match {
  a: string;
  b: string;
  /** Decoded in full, the two proved identical. */
  hasSamePixels?: boolean;
}
