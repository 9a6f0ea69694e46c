import type { Asset, AssetType, NodeNo } from '../model/asset.js';
import type { DocumentType, Versioned } from '../model/document.js';
import type { EdgeKind, SimilarityEdge, Status } from '../model/edge.js';
import type { Entity, EntityKind, GraphNode, NodeRef } from '../model/entity.js';
import type { Group } from '../model/group.js';
import type { Link, LinkColumns, LinkKey, LinkKind } from '../model/link.js';
import type { Head, Revision } from '../model/revision.js';
import type { Placement } from '../model/split.js';

/** Up to `limit` items that come after `after` in the list's order. */
export interface Page<Cursor> {
  after?: Cursor;
  limit: number;
}

/** Every given condition must hold. */
export interface AssetFilter {
  /** Listed by any of these. */
  collections?: readonly string[];
  /** True for present assets only, false for absent ones only. */
  present?: boolean;
  type?: AssetType;
  label?: string;
  /** Case-sensitive, and no character is special. */
  idContains?: string;
  /** Any of these; served by an index, as are the next two. */
  sha256s?: readonly string[];
  contentHashes?: readonly string[];
  /** Has a `sha256` or a `contentHash`, and was not scanned by this recipe. */
  unscannedBy?: string;
}

export interface EntityFilter {
  kind?: EntityKind;
  keyContains?: string;
}

export interface LinkQuery {
  nodes: readonly NodeNo[];
  /** `out`: links whose `from` is among the nodes. `in`: whose `to` is. `both`: either, each link once. */
  direction: 'out' | 'in' | 'both';
  kinds?: readonly LinkKind[];
  /** Only those with a `detail`. */
  detailed?: true;
}

export const MOST_NEIGHBOUR_BONDS = 100;

/** A node, with all its links and edges unless it has ever had more than `MOST_NEIGHBOUR_BONDS`. They may be left out anyway. */
export interface Neighbour {
  node: GraphNode;
  bonds?: { links: Link[]; edges: SimilarityEdge[] };
}

export interface EdgeFilter {
  kinds?: readonly EdgeKind[];
  statuses?: readonly Status[];
  reviewed?: boolean;
  minScore?: number;
  maxScore?: number;
}

export interface PlacementFilter {
  /** Null for excluded assets. */
  partition?: string | null;
}

/** The right to write. `catalog` guards revisions; `membership` guards the cache of groups. */
export interface Lease {
  name: 'catalog' | 'membership';
  holder: string;
  /** Each write extends the lease by this much, on the store's clock. */
  ttlMs: number;
}

/**
 * One batch of a revision, applied in the order of these fields. Within a revision an item is put at most
 * once, but a batch may arrive twice (a retried transaction) and must then change nothing more.
 */
export interface Changes {
  newEntities?: readonly Entity[];
  newAssets?: readonly Asset[];
  /** New versions of assets from earlier revisions. Each retires the one before. */
  changedAssets?: readonly Asset[];
  /** Retires versions from earlier revisions only, so a link can be retired and put anew in one revision. */
  retiredLinks?: readonly LinkKey[];
  /** None of these may be standing: retire the old version first. */
  newLinks?: readonly Link[];
  retiredEdges?: readonly string[];
  /** Each retires any earlier edge with its ID. */
  edges?: readonly SimilarityEdge[];
  /** Each retires any earlier document of its type and name; one without a body only retires. */
  documents?: readonly { type: DocumentType<unknown>; name: string; body?: unknown }[];
  /** Part of a new set. A set is written by one revision, in asset order, and belongs to the split named. */
  placements?: { set: string; split: string; items: readonly Placement[] };
}

/** Replacements for what published revisions hold. Each version is known by the revision that added it. */
export interface Overwrites {
  /** Every version of each asset, oldest first, under one new ID and with its collections and absence unchanged. */
  assets: readonly Versioned<Asset>[];
  /** With their new keys. */
  entities: readonly Entity[];
  documents: readonly DocumentVersion[];
}

/** One atomic batch that brings a claim's cached groups to a later revision. Retirements apply first. */
export interface MembershipChanges {
  /** Roots of groups that are gone or have another size. */
  retiredGroups?: readonly NodeNo[];
  /** Assets that are now absent or in another group. */
  retiredMembers?: readonly NodeNo[];
  groups?: readonly (Group & { id: string })[];
  /** Present assets. Their group stands already, or is in this or an earlier batch. */
  members?: readonly { asset: NodeNo; root: NodeNo }[];
}

/** Names one claim's cached groups. Claims that bind alike may share a `key`; `claim` is only a label to browse by. */
export interface MembershipCache {
  key: string;
  claim: string;
}

/** Where one asset belongs. */
export interface AssetMembership {
  no: NodeNo;
  /** Undefined for an absent asset. */
  groupId?: string;
  /** Those of its placements, in the order written. */
  partitions: (string | null)[];
}

/** Shared state that is no part of a catalog's history, such as an access token or a job. */
export interface StoredRecord<Body> {
  name: string;
  /** Counts its writes, from 1. */
  version: number;
  body: Body;
}

/** Records need no lease and have no revisions. Their names are short. */
export interface RecordStore {
  getRecord<Body>(type: DocumentType<Body>, name: string): Promise<StoredRecord<Body> | undefined>;
  /** Ordered by name as `compareText` does. */
  listRecords<Body>(type: DocumentType<Body>): Promise<StoredRecord<Body>[]>;
  /**
   * Durably writes the record, or deletes it where the body is undefined, if its version is as expected (0 for none).
   * @returns false if another write came first.
   */
  putRecord<Body>(
    type: DocumentType<Body>,
    name: string,
    body: Body | undefined,
    expectedVersion: number,
  ): Promise<boolean>;
}

/**
 * Reads of a catalog. `at` is a published revision: a read returns what held then, whatever has been written since.
 * Look-ups take any number of keys and answer in the order asked, with `undefined` for a key that is unknown at `at`.
 * Lists are ordered by node number unless they say otherwise.
 */
export interface GraphReader {
  getHead(): Promise<Head>;
  /** Published revisions in order, from 1. */
  listRevisions(page: Page<number>): Promise<Revision[]>;

  /** Numbers by asset ID (kind `asset`) or by entity key. */
  findNodes(at: number, kind: NodeRef['kind'], keys: readonly string[]): Promise<(NodeNo | undefined)[]>;
  getAssets(at: number, nos: readonly NodeNo[]): Promise<(Asset | undefined)[]>;
  listAssets(at: number, filter: AssetFilter, page: Page<NodeNo>): Promise<Asset[]>;
  countAssets(at: number, filter: AssetFilter): Promise<number>;
  /** Each asset's versions up to `at`, oldest first. */
  getAssetHistories(at: number, nos: readonly NodeNo[]): Promise<Versioned<Asset>[][]>;
  getEntities(at: number, nos: readonly NodeNo[]): Promise<(Entity | undefined)[]>;
  listEntities(at: number, filter: EntityFilter, page: Page<NodeNo>): Promise<Entity[]>;
  countEntities(at: number, filter: EntityFilter): Promise<number>;

  /** Links of every status, in no set order. */
  getLinks(at: number, query: LinkQuery): Promise<Link[]>;
  /** For each node, a page of the distinct nodes with a link to it that is not rejected. For entities of any size. */
  listLinkedTo(at: number, nodes: readonly NodeNo[], page: Page<NodeNo>): Promise<NodeNo[][]>;
  /** Those of the nodes that more than `most` links have led to by `at`, retired ones included. It stops counting there. */
  findCrowded(at: number, nodes: readonly NodeNo[], most: number): Promise<NodeNo[]>;
  /** Every link, ordered by `from`, then `to`, kind and status. */
  getLinkColumns(at: number): Promise<LinkColumns>;

  getEdges(at: number, ids: readonly string[]): Promise<(SimilarityEdge | undefined)[]>;
  /** Edges of every status with an end among these assets, each once, in no set order. */
  getEdgesOf(at: number, assets: readonly NodeNo[]): Promise<SimilarityEdge[]>;
  /** Ordered by ID. */
  listEdges(at: number, filter: EdgeFilter, page: Page<string>): Promise<SimilarityEdge[]>;
  countEdges(at: number, filter: EdgeFilter): Promise<number>;

  /**
   * Only where a read costs a round trip. In one, and in no set order: the assets with these IDs or the nodes with these
   * numbers, up to `reach` assets that derivations join to each, and the entities that their links lead to.
   */
  getNeighbourhood?(at: number, starts: readonly string[] | readonly NodeNo[], reach: number): Promise<Neighbour[]>;

  getDocuments<Body>(at: number, type: DocumentType<Body>, names: readonly string[]): Promise<(Body | undefined)[]>;
  /** Every standing document of the type, ordered by name as `compareText` does. */
  listDocuments<Body>(at: number, type: DocumentType<Body>): Promise<Body[]>;
  /** Each document's versions up to `at`, oldest first. */
  getDocumentHistories<Body>(
    at: number,
    type: DocumentType<Body>,
    names: readonly string[],
  ): Promise<Versioned<Body>[][]>;

  /** Each asset's placements in the set, in the order written: none, one, or in an imported split several. */
  getPlacements(set: string, assets: readonly NodeNo[]): Promise<Placement[][]>;
  /** The placements of up to `limit` assets, so a page never ends between two placements of one asset. */
  listPlacements(set: string, filter: PlacementFilter, page: Page<NodeNo>): Promise<Placement[]>;

  /** The revisions at which the cache is right, ascending. The reads below may name only one of these as `at`. */
  getMembershipStamps(key: string): Promise<number[]>;
  /** The group of each present asset. */
  getGroupsOf(key: string, at: number, assets: readonly NodeNo[]): Promise<(Group | undefined)[]>;
  /** By asset ID, in one look-up: its group and, given a set of placements, its partitions. */
  getMembershipOf(
    key: string,
    at: number,
    ids: readonly string[],
    set?: string,
  ): Promise<(AssetMembership | undefined)[]>;
  findGroups(key: string, at: number, ids: readonly string[]): Promise<(Group | undefined)[]>;
  /** Largest first, then by root. */
  listGroups(key: string, at: number, minSize: number, page: Page<Group>): Promise<Group[]>;
  countGroups(key: string, at: number, minSize: number): Promise<number>;
  /** For each root, a page of its group's present assets. */
  listMembers(key: string, at: number, roots: readonly NodeNo[], page: Page<NodeNo>): Promise<NodeNo[][]>;
}

export type DocumentVersion = Versioned<unknown> & { type: DocumentType<unknown>; name: string };

export interface PlacementSet {
  set: string;
  split: string;
  added: number;
}

/** What a copy needs besides a `GraphReader`: every version up to `at`, in no set order. */
export interface HistoryReader {
  /** Of the links that lead from these nodes. */
  getLinkVersions(at: number, from: readonly NodeNo[]): Promise<Versioned<Link>[]>;
  /** Of the edges whose `a` is among these assets. */
  getEdgeVersions(at: number, assets: readonly NodeNo[]): Promise<Versioned<SimilarityEdge>[]>;
  /** Of the documents of every type. */
  listDocumentVersions(at: number): Promise<DocumentVersion[]>;
  listPlacementSets(at: number): Promise<PlacementSet[]>;
}

/**
 * A catalog's lineage graph with its whole history.
 *
 * One writer at a time writes revision head + 1 in bounded batches and publishes it by moving head. Every write checks
 * its lease in the same transaction, and throws `LEASE_LOST` if another holder has taken it. Opening a store of a
 * newer format throws `NEWER_FORMAT`, and a server that cannot be reached gives `STORE_UNAVAILABLE`.
 */
export interface GraphStore extends GraphReader, HistoryReader, RecordStore {
  /**
   * Takes the lease if it is free, expired, or held by `deadHolder`.
   * @returns whoever holds it afterwards.
   */
  acquireLease(lease: Lease, deadHolder?: string): Promise<string>;
  /** Extends the lease as a write would, and like a write throws `LEASE_LOST`. */
  renewLease(lease: Lease): Promise<void>;
  /** Does nothing if another holder has it. */
  releaseLease(lease: Lease): Promise<void>;

  /** Removes all that was written above head. Quick when there is nothing. */
  undoUnpublished(lease: Lease): Promise<void>;
  write(lease: Lease, revision: number, changes: Changes): Promise<void>;
  /**
   * Makes the revision head, durably.
   * @param earlier the revisions between head and it, where several were written in turn. All appear at once.
   */
  publish(lease: Lease, revision: Revision, earlier?: readonly Revision[]): Promise<void>;

  /**
   * Rewrites history, which only erasure may do. The groups that these assets are the roots of take their new IDs, and
   * every link of these nodes loses its `reason`. If it is cut short it can be repeated.
   */
  overwrite(lease: Lease, overwrites: Overwrites): Promise<void>;

  /** Removes all that was written to the cache above its last stamp. Quick when there is nothing. */
  undoUnstamped(lease: Lease, key: string): Promise<void>;
  writeMembership(lease: Lease, cache: MembershipCache, revision: number, changes: MembershipChanges): Promise<void>;
  stampMembership(lease: Lease, cache: MembershipCache, revision: number): Promise<void>;

  close(): Promise<void>;
}

/** The reads of the cached groups, which each adapter keeps in one place. */
export type MembershipReads = Pick<
  GraphReader,
  | 'getMembershipStamps'
  | 'getGroupsOf'
  | 'getMembershipOf'
  | 'findGroups'
  | 'listGroups'
  | 'countGroups'
  | 'listMembers'
>;
