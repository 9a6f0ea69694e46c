import { UnionFind } from '../grouping/union-find.js';
import type { NodeNo } from '../model/asset.js';
import type { Board } from './board.js';
import { countFeatures } from './features.js';
import type { Field } from './fields.js';
import { FREE, type Problem } from './optimiser/problem.js';
import type { Tie } from './ties.js';

/** What the optimiser deals: groups, some of them kept together for the sake of a tie. */
export interface Units {
  problem: Problem;
  /** By root: its unit, or `NO_UNIT`. */
  unitOf: Int32Array;
  /** By root, for groups that a tie holds to another: the other end, or the entity that they share. */
  tiedTo: Map<NodeNo, NodeNo>;
}

/** The group has nothing that counts towards a share, or is bound to a partition that has none. */
export const NO_UNIT = -1;

/** By root: how many of the group's assets count towards a share. */
export function groupSizes(board: Board): Int32Array {
  const sizes = new Int32Array(board.snapshot.nodeCount);
  for (const no of board.covered) if (board.counts(no)) sizes[board.rootOf[no]!]!++;
  return sizes;
}

/**
 * Forms units, keeping each tie's groups together unless that would pass the tie's `mostAssets`, or join groups that
 * are bound to different partitions.
 */
export function formUnits(
  board: Board,
  fields: readonly Field[],
  ties: readonly Tie[],
  mostAssets: (tie: Tie) => number,
): Units {
  const { shares = [], tolerance = 0 } = board.request.settings;
  const sizes = groupSizes(board);
  const boundTo = new Int16Array(sizes.length).fill(FREE);
  const closed = new Set<NodeNo>();
  for (const [root, { partition }] of board.settled) {
    boundTo[root] = shares.findIndex((share) => share.partition === partition);
    if (boundTo[root] === FREE) closed.add(root);
  }

  const sets = new UnionFind(sizes.length);
  const tiedTo = new Map<NodeNo, NodeNo>();
  for (const tie of ties) {
    const ends = tie.members.filter((no) => board.hasMembers(board.rootOf[no]!) && !closed.has(board.rootOf[no]!));
    const leaders = [...new Set(ends.map((no) => sets.find(board.rootOf[no]!)))];
    const size = leaders.reduce((sum, leader) => sum + sizes[leader]!, 0);
    const bounds = new Set(leaders.map((leader) => boundTo[leader]!).filter((partition) => partition !== FREE));
    if (leaders.length < 2 || size > mostAssets(tie) || bounds.size > 1) continue;
    for (const leader of leaders) sets.join(leaders[0]!, leader);
    sizes[sets.find(leaders[0]!)] = size;
    boundTo[sets.find(leaders[0]!)] = [...bounds][0] ?? FREE;
    for (const [i, no] of ends.entries()) {
      if (!tiedTo.has(board.rootOf[no]!)) tiedTo.set(board.rootOf[no]!, tie.entity ?? ends[i === 0 ? 1 : 0]!);
    }
  }

  const unitOf = new Int32Array(sizes.length).fill(NO_UNIT);
  const leaders = board.roots.filter((root) => sets.find(root) === root && sizes[root]! > 0 && !closed.has(root));
  for (const [unit, leader] of leaders.entries()) unitOf[leader] = unit;
  for (const root of board.roots) unitOf[root] = unitOf[sets.find(root)]!;
  const problem = {
    shares: shares.map(({ share }) => share),
    sizes: Int32Array.from(leaders, (leader) => sizes[leader]!),
    fixed: Int16Array.from(leaders, (leader) => boundTo[leader]!),
    tolerance: tolerance / 100,
    ...countFeatures(board, fields, (no) => (board.counts(no) ? unitOf[board.rootOf[no]!]! : NO_UNIT), leaders.length),
  };
  return { problem, unitOf, tiedTo };
}
