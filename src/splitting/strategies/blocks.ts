import { findKeys } from '../../grouping/keys.js';
import { UnionFind } from '../../grouping/union-find.js';
import { epochMs, type NodeNo } from '../../model/asset.js';
import { groupBy } from '../../model/batches.js';
import type { Claim } from '../../model/claim.js';
import { UserError } from '../../model/errors.js';
import type { Link } from '../../model/link.js';
import type { Snapshot } from '../../model/snapshot.js';
import type { SplitSettings } from '../../model/split-settings.js';
import { type Board, leftOut } from '../board.js';
import type { SplitRequest } from '../request.js';

const DEFAULT_BLOCKS_PER_RECORDING = 10;
const DEFAULT_GAP_SHARE = 1 / 6;

/** In sampled frames, so that by default no evaluation frame is within three of a training frame. */
const LEAST_DEFAULT_GAP_STEPS = 3;

export const BLOCKS_WARNING =
  'Weaker claim: time blocks replace recordings, so evaluation shows other moments of the same recordings, not new ones.';

/** The claim in which blocks replace recordings, and with them the sessions that recordings lead to. */
export function blocksClaim(base: Claim): Claim {
  return {
    ...base,
    name: `blocks(${base.name})`,
    description: 'No file or time block is shared. Recordings and sessions are.',
    binds: base.binds.filter((kind) => kind !== 'recording' && kind !== 'session'),
  };
}

export interface Blocks {
  /** The groups, with each block's joined into one. */
  rootOf: Int32Array;
  /** The nodes that have a position, and whether it lies in a gap. */
  isInGap: Map<NodeNo, boolean>;
}

type Unit = 'frames' | 'seconds';

/** Cuts each recording into blocks with gaps between them. */
export function findBlocks(snapshot: Snapshot, request: SplitRequest, rootOf: Int32Array): Blocks {
  const settings = request.settings.blocks ?? {};
  const sets = new UnionFind(snapshot.nodeCount);
  const isInGap = new Map<NodeNo, boolean>();
  const links = (request.recordingLinks ?? []).filter(
    ({ status, from }) => status === 'CONFIRMED' && rootOf[from]! >= 0,
  );
  for (const ofRecording of groupBy(links, ({ to }) => to).values()) {
    const unit =
      settings.unit ?? (ofRecording.some(({ detail }) => detail?.frame !== undefined) ? 'frames' : 'seconds');
    const usesClock = ofRecording.every(({ detail }) => detail?.start === undefined);
    const spans = ofRecording.flatMap((link) => spanOf(snapshot, link, unit, usesClock) ?? []);
    if (spans.length === 0) continue;
    const positions = [...new Set(spans.map(({ start }) => start))].sort((a, b) => a - b);
    const { length, gap } = measuresFor(positions, unit, settings);
    const firstOfBlock = new Map<number, NodeNo>();
    for (const { node, start, end } of spans) {
      const block = Math.floor((start - positions[0]!) / (length + gap));
      const blockEnd = positions[0]! + block * (length + gap) + length;
      const isInside = start < blockEnd && end <= blockEnd;
      isInGap.set(node, !isInside || isInGap.get(node) === true);
      if (!isInside) continue;
      if (!firstOfBlock.has(block)) firstOfBlock.set(block, node);
      sets.join(rootOf[firstOfBlock.get(block)!]!, rootOf[node]!);
    }
  }
  if (isInGap.size === 0) {
    throw new UserError(
      'NO_POSITIONS',
      `No asset has a position${settings.unit ? ` in ${settings.unit}` : ''} in a recording, so there is nothing to cut into blocks.`,
      'Ingest the recording with the frame or start of each asset, by --map or a pattern such as {recording}_{frame}.jpg.',
    );
  }
  return { rootOf: rootOf.map((root) => (root < 0 ? root : sets.find(root))), isInGap };
}

/** Leaves out what lies in a gap or was made from such a frame, and a recording's assets with no known position. */
export function excludeGaps(board: Board, { isInGap }: Blocks): void {
  const { families } = board;
  const familyInGap = new Map<NodeNo, boolean>();
  for (const [node, inGap] of isInGap)
    familyInGap.set(families[node]!, inGap || familyInGap.get(families[node]!) === true);
  const recordings = findKeys(board.snapshot, 'recording', families);
  for (const no of board.covered) {
    const inGap = isInGap.get(no) ?? familyInGap.get(families[no]!);
    if (inGap) board.decide(no, leftOut('gap', recordings.of(no)[0]));
    else if (inGap === undefined && recordings.has(no)) board.decide(no, leftOut('no_time', recordings.of(no)[0]));
  }
}

function spanOf(
  { assets }: Snapshot,
  { from: node, detail = {} }: Link,
  unit: Unit,
  usesClock: boolean,
): { node: NodeNo; start: number; end: number } | undefined {
  const capturedAt = assets[node]?.capturedAt;
  const seconds = usesClock && capturedAt?.includes('T') ? epochMs(capturedAt) / 1000 : detail.start;
  const start = unit === 'frames' ? detail.frame : seconds;
  if (start === undefined) return undefined;
  return { node, start, end: unit === 'seconds' && !usesClock ? (detail.end ?? start) : start };
}

function measuresFor(
  positions: readonly number[],
  unit: Unit,
  { length, gap }: NonNullable<SplitSettings['blocks']>,
): { length: number; gap: number } {
  const steps = positions.slice(1).map((position, i) => position - positions[i]!);
  const step = steps.sort((a, b) => a - b)[steps.length >> 1] ?? 1;
  const period = length ?? (positions.at(-1)! - positions[0]! + step) / DEFAULT_BLOCKS_PER_RECORDING;
  const round = unit === 'frames' ? Math.ceil : Number;
  const usedGap = gap ?? round(Math.max(LEAST_DEFAULT_GAP_STEPS * step, period * DEFAULT_GAP_SHARE));
  return { length: length ?? round(Math.max(period - usedGap, usedGap, step)), gap: usedGap };
}
