import type { NodeNo } from './asset.js';
import { shortDigest } from './digest.js';

/** A connected component under a claim. */
export interface Group {
  /** Its oldest asset, which may be absent now: the ID must not change when a file is deleted. */
  root: NodeNo;
  /** How many of its assets are present. */
  size: number;
}

/** A group is named after its oldest asset's ID, and the name follows that asset through merges and divisions. */
export function groupId(rootAssetId: string): string {
  return `g${shortDigest(rootAssetId)}`;
}

/** Whether the text has the form of a group's ID. */
export function isGroupId(text: string): boolean {
  return /^g[0-9a-f]{16}$/.test(text);
}

/** The order that groups are listed in: largest first, then oldest. */
export function compareGroups(a: Group, b: Group): number {
  return b.size - a.size || a.root - b.root;
}
