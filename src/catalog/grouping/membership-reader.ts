import type { NodeNo } from '../../model/asset.js';
import type { Group } from '../../model/group.js';
import type { AssetMembership, Page } from '../../stores/graph-store.js';

/** The groups under one claim at one revision. Only groups with a present asset exist here. */
export interface Membership {
  /** Undefined for an absent asset. */
  groupsOf(assets: readonly NodeNo[]): Promise<(Group | undefined)[]>;
  /** By asset ID, with the partitions that a set of placements gives. */
  ofIds(ids: readonly string[], placementSet?: string): Promise<(AssetMembership | undefined)[]>;
  findGroups(ids: readonly string[]): Promise<(Group | undefined)[]>;
  /** Largest first, then by root. */
  listGroups(minSize: number, page: Page<Group>): Promise<Group[]>;
  countGroups(minSize: number): Promise<number>;
  /** For each root, a page of the group's present assets, oldest first. */
  listMembers(roots: readonly NodeNo[], page: Page<NodeNo>): Promise<NodeNo[][]>;
}
