import type { NodeNo } from '../../model/asset.js';
import { sha256 } from '../../model/digest.js';
import { ENTITY_KINDS, type GraphNode, isAsset, nodeId } from '../../model/entity.js';
import { compareText } from '../../model/order.js';
import type { Share } from '../../model/split-settings.js';
import type { Board } from '../board.js';
import { checkFeasible } from '../feasibility.js';

/** Names the rule below. Splits record it, so the rule must never change under this name. */
export const HASH_RULE = 'sha256-key-v1';

/** 52 bits, which every language's double holds exactly. */
const HEX_DIGITS = 13;

/** A scene's key comes from the scan, not from the data, so it never names a group. */
const RANKED_KINDS: readonly string[] = ENTITY_KINDS.filter((kind) => kind !== 'scene');
const OWN_KIND_RANK = RANKED_KINDS.length;

/** The key that a node offers its group: `kind:key`, `sha256:HEX` or `id:ID`. */
export function hashKeyOf(node: GraphNode): string {
  if (!isAsset(node)) return nodeId(node);
  return node.sha256 ? `sha256:${node.sha256}` : `id:${node.id}`;
}

/** From 0 up to 1. */
export function hashValue(salt: string, key: string): number {
  return Number.parseInt(sha256(`${salt}:${key}`).slice(0, HEX_DIGITS), 16) / 16 ** HEX_DIGITS;
}

/** The partition whose stretch of 0 to 1 holds the value, with the ends of that stretch. */
export function stretchAt(shares: readonly Share[], value: number): { partition: string; from: number; to: number } {
  let from = 0;
  for (const { partition, share } of shares.slice(0, -1)) {
    if (value < from + share) return { partition, from, to: from + share };
    from += share;
  }
  return { partition: shares.at(-1)!.partition, from, to: 1 };
}

/** Places each open group by a salted hash of its key, which depends on nothing but the group itself. */
export function placeByHash(board: Board): void {
  const { shares = [], hash } = board.request.settings;
  checkFeasible(board);
  const keyNodes = findKeyNodes(board);
  for (const root of board.roots) {
    const node = keyNodes[root]!;
    const { partition } = stretchAt(shares, hashValue(hash!.salt, hashKeyOf(node)));
    board.decideGroup(root, { partition, rule: 'hash', cause: node.no });
  }
}

/** By root: the smallest key of the highest-ranking kind of entity, else the smallest SHA-256, else the smallest ID. */
function findKeyNodes({ snapshot, rootOf }: Board): (GraphNode | undefined)[] {
  const best = new Array<GraphNode | undefined>(snapshot.nodeCount).fill(undefined);
  for (let no: NodeNo = 0; no < snapshot.nodeCount; no++) {
    const node = snapshot.assets[no] ?? snapshot.entities[no];
    if (!node || rootOf[no]! < 0 || (!isAsset(node) && node.kind === 'scene')) continue;
    const rival = best[rootOf[no]!];
    if (!rival || (rankOf(node) - rankOf(rival) || compareText(hashKeyOf(node), hashKeyOf(rival))) < 0) {
      best[rootOf[no]!] = node;
    }
  }
  return best;
}

function rankOf(node: GraphNode): number {
  if (isAsset(node)) return OWN_KIND_RANK + (node.sha256 ? 1 : 2);
  return RANKED_KINDS.includes(node.kind) ? RANKED_KINDS.indexOf(node.kind) : OWN_KIND_RANK;
}
