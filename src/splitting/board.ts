import { fileFamilies } from '../grouping/file-families.js';
import { type Asset, collectionsOf, type NodeNo } from '../model/asset.js';
import { nodeId } from '../model/entity.js';
import type { Snapshot } from '../model/snapshot.js';
import type { Exclusion, Rule } from '../model/split.js';
import type { SplitRequest } from './request.js';

/** Where an asset goes and why. Assets decided together share one. */
export interface Decision {
  partition: string | null;
  rule?: Rule;
  exclusion?: Exclusion;
  cause?: NodeNo;
}

export type Placing = Decision & { partition: string; rule: Rule };

export function leftOut(exclusion: Exclusion, cause?: NodeNo): Decision {
  return { partition: null, exclusion, cause };
}

/** The present assets of the collections, in order. */
export function coveredAssets({ assets }: Snapshot, collections: readonly string[]): NodeNo[] {
  const wanted = new Set(collections);
  const covered: NodeNo[] = [];
  for (const asset of assets) {
    if (!asset || asset.absent) continue;
    if (asset.listings ? collectionsOf(asset).some((name) => wanted.has(name)) : wanted.has(asset.collection)) {
      covered.push(asset.no);
    }
  }
  return covered;
}

const END = -1;

/** A split being made. Each step decides some of the assets that are still open. */
export class Board {
  /** The assets to place or exclude, in order. */
  readonly covered: NodeNo[];
  /** The groups that have such an asset, in the order of their first. */
  readonly roots: NodeNo[] = [];
  /** By node number; undefined while open, and for nodes that are not covered. */
  readonly decisions: (Decision | undefined)[];
  /** By root: the partition that a group is already bound to, as its open members would be placed. */
  readonly settled = new Map<NodeNo, Placing>();
  /** By root: groups that may only be trained on. */
  readonly trainOnly = new Map<NodeNo, Placing>();
  /** Assets that are left out if their group lands in evaluation. They do not count towards the shares. */
  readonly unfitForEvaluation = new Map<NodeNo, Decision>();
  readonly warnings: string[] = [];
  readonly #isCovered: Uint8Array;
  readonly #firstMember: Int32Array;
  readonly #nextMember: Int32Array;
  #families: Int32Array | undefined;

  constructor(
    readonly snapshot: Snapshot,
    readonly request: SplitRequest,
    /** By node number: its group's root. */
    readonly rootOf: Int32Array,
  ) {
    const { nodeCount } = snapshot;
    this.covered = coveredAssets(snapshot, request.collections);
    this.decisions = new Array(nodeCount).fill(undefined);
    this.#isCovered = new Uint8Array(nodeCount);
    this.#firstMember = new Int32Array(nodeCount).fill(END);
    this.#nextMember = new Int32Array(nodeCount);
    for (let i = this.covered.length - 1; i >= 0; i--) {
      const no = this.covered[i]!;
      this.#isCovered[no] = 1;
      this.#nextMember[no] = this.#firstMember[rootOf[no]!]!;
      this.#firstMember[rootOf[no]!] = no;
    }
    for (const no of this.covered) if (this.#firstMember[rootOf[no]!] === no) this.roots.push(rootOf[no]!);
  }

  /** By node number: the root of its file family. */
  get families(): Int32Array {
    this.#families ??= fileFamilies(this.snapshot, this.request.claim);
    return this.#families;
  }

  asset(no: NodeNo): Asset {
    return this.snapshot.assets[no]!;
  }

  nameOf(node: NodeNo): string {
    return nodeId(this.snapshot.assets[node] ?? this.snapshot.entities[node]!);
  }

  isOpen(no: NodeNo): boolean {
    return this.#isCovered[no] === 1 && this.decisions[no] === undefined;
  }

  /** Whether an asset counts towards its partition's share: it is not left out, and could be evaluated. */
  counts(no: NodeNo): boolean {
    return this.decisions[no]?.partition !== null && !this.unfitForEvaluation.has(no);
  }

  hasMembers(root: NodeNo): boolean {
    return (this.#firstMember[root] ?? END) !== END;
  }

  /** The group's covered assets, in order. */
  membersOf(root: NodeNo): NodeNo[] {
    const members: NodeNo[] = [];
    for (let no = this.#firstMember[root] ?? END; no !== END; no = this.#nextMember[no]!) members.push(no);
    return members;
  }

  /** Decides an asset, if it is covered and still open. */
  decide(no: NodeNo, decision: Decision): void {
    if (this.#isCovered[no]) this.decisions[no] ??= decision;
  }

  /** Decides the group's open assets. */
  decideGroup(root: NodeNo, decision: Decision): void {
    for (let no = this.#firstMember[root] ?? END; no !== END; no = this.#nextMember[no]!)
      this.decisions[no] ??= decision;
  }

  /** Binds a group to a partition, and places its open assets there. */
  settle(root: NodeNo, placing: Placing): void {
    this.settled.set(root, placing);
    this.decideGroup(root, placing);
  }
}
