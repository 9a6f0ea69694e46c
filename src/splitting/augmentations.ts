import { forEachLink } from '../grouping/links.js';
import { isFootage, type NodeNo } from '../model/asset.js';
import { groupBy, valueFor } from '../model/batches.js';
import type { SimilarityEdge } from '../model/edge.js';
import { countOf } from '../model/phrases.js';
import { isEvaluation } from '../model/split.js';
import { type Board, leftOut } from './board.js';

/** A picture that is this many times the area of one that it holds is no mere neighbouring tile. */
const LEAST_MOSAIC_AREA_RATIO = 2;

/**
 * Marks what must not be evaluated: mosaics, augmented variants, and all but one picture of a source that has variants.
 * Where most sources have only variants, as in a Roboflow export, one variant stands in for the original.
 */
export function markAugmentations(board: Board): void {
  if (board.request.settings.keepAugmented) return;
  const unfit = board.unfitForEvaluation;
  for (const no of findMosaics(board)) unfit.set(no, leftOut('mosaic'));
  const isUsable = (no: NodeNo): boolean => board.isOpen(no) && !unfit.has(no);
  const variants = board.covered.filter((no) => board.asset(no).augmented && isUsable(no));
  if (variants.length === 0) return;

  const sourceOf = new Map<NodeNo, NodeNo>();
  forEachLink(board.snapshot, 'source', 'CONFIRMED', (from, to) =>
    sourceOf.set(from, Math.min(to, sourceOf.get(from) ?? to)),
  );
  const variedSources = new Set(variants.map((no) => sourceOf.get(no)).filter((source) => source !== undefined));
  const pictures = board.covered.filter((no) => isUsable(no) && variedSources.has(sourceOf.get(no)!));
  const standIns: NodeNo[] = [];
  for (const no of variants) unfit.set(no, leftOut('augmented'));
  for (const [source, members] of groupBy(pictures, (no) => sourceOf.get(no)!)) {
    const original = members.find((no) => !board.asset(no).augmented);
    if (original === undefined) standIns.push(members[0]!);
    for (const no of members) if (no !== original) unfit.set(no, leftOut('augmented', source));
  }
  if (standIns.length > board.covered.filter(isUsable).length) for (const no of standIns) unfit.delete(no);
}

/**
 * Leaves out the marked assets whose groups landed in evaluation. An inherited or fixed partition stays as it is, and
 * a repaired one loses only what is known to be augmented.
 */
export function trimEvaluation(board: Board): void {
  const isNewlyEvaluated = (no: NodeNo): boolean => {
    const { partition, rule } = board.decisions[no] ?? {};
    const isFixed =
      rule === 'inherited' ||
      board.request.settings.fixed?.includes(partition!) ||
      (rule === 'kept' && !board.asset(no).augmented);
    return typeof partition === 'string' && isEvaluation(partition) && !isFixed;
  };
  for (const [no, decision] of board.unfitForEvaluation) if (isNewlyEvaluated(no)) board.decisions[no] = decision;
  if (board.request.settings.keepAugmented) return;
  const riders = [...board.unfitForEvaluation.keys()].filter((no) => board.decisions[no]!.partition === 'train').length;
  if (riders > 0 && board.request.settings.shares) {
    board.warnings.push(
      `Train also holds ${countOf(riders, 'augmented variant or mosaic', 'augmented variants or mosaics')}, which the ratios do not count.`,
    );
  }
  const standIns = board.covered.filter((no) => board.asset(no).augmented && isNewlyEvaluated(no)).length;
  if (standIns > 0) {
    board.warnings.push(
      `Evaluation holds ${countOf(standIns, 'augmented variant')}, one for each source whose original is not in the dataset.`,
    );
  }
}

/** Pictures made from several others: by their lineage, or by the pictures that the scan found inside them. */
function findMosaics(board: Board): NodeNo[] {
  const parts = new Map<NodeNo, Set<NodeNo>>();
  const addPart = (whole: NodeNo, part: NodeNo): void => {
    valueFor(parts, whole, () => new Set()).add(part);
  };
  const firstParent = new Int32Array(board.snapshot.nodeCount).fill(-1);
  forEachLink(board.snapshot, 'derived_from', 'CONFIRMED', (child, parent) => {
    // A frame may derive from both a clip and its video.
    if (isFootage(board.asset(parent).type)) return;
    if (firstParent[child] === -1) firstParent[child] = parent;
    else for (const part of [firstParent[child]!, parent]) addPart(child, part);
  });
  const holdsOne = new Set<NodeNo>();
  for (const { a, b } of board.snapshot.edges.filter(isContainment)) {
    addPart(a, board.families[b]!);
    if (board.asset(a).augmented) holdsOne.add(a);
  }
  const mosaics = new Set([...parts].filter(([no, { size }]) => size > 1 || holdsOne.has(no)).map(([no]) => no));
  // Edges attach to one of a set of identical files, and the others are mosaics too.
  const hashes = new Set([...mosaics].map((no) => board.asset(no).sha256).filter((sha256) => sha256 !== undefined));
  return mosaics.size === 0 ? [] : board.covered.filter((no) => mosaics.has(no) || hashes.has(board.asset(no).sha256!));
}

/** Whether an edge says that `a` holds `b`, and not merely that they overlap. Without an alignment, assume that it does. */
export function isContainment({ kind, status, alignment }: SimilarityEdge): boolean {
  if (kind !== 'CONTAINS' || status === 'REJECTED') return false;
  const [m0 = 0, m1 = 0, , m3 = 0, m4 = 0] = alignment?.matrix ?? [];
  return !alignment || Math.abs(m0 * m4 - m1 * m3) >= LEAST_MOSAIC_AREA_RATIO;
}
