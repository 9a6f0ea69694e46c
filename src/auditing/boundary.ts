import { findComponents } from '../grouping/components.js';
import { fileFamilies } from '../grouping/file-families.js';
import { findKeys } from '../grouping/keys.js';
import type { Asset, NodeNo } from '../model/asset.js';
import type { PlacedAsset } from '../model/audit.js';
import { type Claim, statusUnder } from '../model/claim.js';
import type { SimilarityEdge } from '../model/edge.js';
import type { EntityKind } from '../model/entity.js';
import { comparePartitions, isFold } from '../model/partition.js';
import type { Snapshot } from '../model/snapshot.js';
import type { Placement } from '../model/split.js';
import { select } from './select.js';
import { findSharing, type KeysOf, type Seat, type Sharing } from './sharing.js';
import { NOWHERE, Spread } from './spread.js';

/** A partition that models are judged on, with those that they learn from. */
export interface Evaluation {
  partition: number;
  name: string;
  assets: Int32Array;
  training: number[];
}

/** A split laid over the catalog's groups: what every check starts from. Partitions go by their place in the order. */
export class Boundary {
  /** The names of the partitions that hold assets, in order. */
  readonly partitions: string[];
  /** By partition: its assets, oldest first. */
  readonly members: Int32Array[];
  /** Every asset that is in some partition, once, oldest first. */
  readonly placed: Int32Array;
  /** Assets that the split leaves out on purpose. */
  readonly excluded: Set<NodeNo> = new Set();
  readonly evaluations: Evaluation[];
  readonly rootOf: Int32Array;
  /** The partitions of each asset. */
  readonly own: Spread;
  /** The partitions of each group, by its root. */
  readonly groups: Spread;
  readonly #memory = new Map<unknown, unknown>();

  /** @param placements in asset order. */
  constructor(
    readonly snapshot: Snapshot,
    readonly claim: Claim,
    placements: Iterable<Placement>,
  ) {
    const byName = new Map<string, NodeNo[]>();
    const placed: NodeNo[] = [];
    for (const { asset, partition } of placements) {
      if (partition === null) {
        this.excluded.add(asset);
        continue;
      }
      const assets = byName.get(partition);
      if (!assets) byName.set(partition, [asset]);
      else if (assets[assets.length - 1] !== asset) assets.push(asset);
      if (placed[placed.length - 1] !== asset) placed.push(asset);
    }
    this.partitions = [...byName.keys()].sort(comparePartitions);
    this.members = this.partitions.map((name) => Int32Array.from(byName.get(name)!));
    this.placed = Int32Array.from(placed);
    this.evaluations = this.partitions
      .map((name, partition) => ({
        partition,
        name,
        assets: this.members[partition]!,
        training: trainingFor(this.partitions, partition),
      }))
      .filter(({ training }) => training.length > 0);
    const { rootOf } = findComponents(snapshot, claim);
    this.rootOf = rootOf;
    this.own = this.spread((asset) => asset);
    this.groups = this.spread((asset) => rootOf[asset]!);
  }

  /** Works something out once for all the checks that need it. */
  once<Value>(key: unknown, compute: () => Value): Value {
    if (!this.#memory.has(key)) this.#memory.set(key, compute());
    return this.#memory.get(key) as Value;
  }

  asset(no: NodeNo): Asset {
    return this.snapshot.assets[no]!;
  }

  /** An asset by ID, with the given partition or else its first. */
  named(asset: NodeNo, partition = this.own.first[asset]!): PlacedAsset {
    return { id: this.asset(asset).id, partition: this.partitions[partition] ?? null };
  }

  seatOf(asset: NodeNo): Seat {
    return { asset, partition: this.own.first[asset] ?? NOWHERE };
  }

  spread(keyOf: (asset: NodeNo) => number): Spread {
    return new Spread(this.snapshot.nodeCount, this.members, keyOf);
  }

  sharing(keysOf: KeysOf): Sharing {
    return findSharing(this.snapshot.nodeCount, this.members, keysOf);
  }

  /** The groups that cross. */
  get groupSharing(): Sharing {
    return this.once('groups', () => this.sharing((asset, visit) => visit(this.rootOf[asset]!)));
  }

  /** The entities of a kind that cross. */
  entitySharing(kind: EntityKind): Sharing {
    return this.once(`shared ${kind}`, () => this.sharing(this.keysOf(kind)));
  }

  /** The kinds of entity that some link leads to. */
  get entityKinds(): EntityKind[] {
    return this.snapshot.links.kinds.filter((kind) => kind !== 'derived_from' && kind !== 'same_as');
  }

  /** The entities of a kind that each asset reaches, directly or through its lineage. */
  keysOf(kind: EntityKind): KeysOf {
    return this.once(`keys ${kind}`, (): KeysOf => {
      if (!this.entityKinds.includes(kind)) return () => {};
      const keys = findKeys(this.snapshot, kind, this.fileFamilies);
      return (asset, visit) => keys.forEach(asset, visit);
    });
  }

  /** By node number: 1 for a placed asset that reaches an entity of the kind. */
  hasKey(kind: EntityKind): Uint8Array {
    return this.once(`has ${kind}`, () => {
      const has = new Uint8Array(this.snapshot.nodeCount);
      if (!this.entityKinds.includes(kind)) return has;
      const keysOf = this.keysOf(kind);
      let asset = 0;
      const mark = (): void => {
        has[asset] = 1;
      };
      for (asset of this.placed) keysOf(asset, mark);
      return has;
    });
  }

  /** By node number: the root of its component under copies, derivations and sources alone. */
  get fileFamilies(): Int32Array {
    return this.once('file families', () => fileFamilies(this.snapshot, this.claim));
  }

  /** Whether the split left out this picture and all that is made of it, which is how it keeps an edge from crossing. */
  isSetAside(asset: NodeNo): boolean {
    if (this.excluded.size === 0) return false;
    const setAside = this.once('set aside', () => {
      const families = new Set(Array.from(this.excluded, (no) => this.fileFamilies[no]!));
      for (const no of this.placed) families.delete(this.fileFamilies[no]!);
      return families;
    });
    return setAside.has(this.fileFamilies[asset]!);
  }

  /** Whether an edge that joins no groups crosses a boundary. */
  crosses({ a, b }: SimilarityEdge): boolean {
    return this.separates(a, b) && !this.isSetAside(a) && !this.isSetAside(b);
  }

  /**
   * Whether two nodes are in different groups that reach different partitions. The groups decide, since the scan
   * attaches an edge to only one of several identical files.
   */
  separates(a: NodeNo, b: NodeNo): boolean {
    return this.groups.separates(this.rootOf[a]!, this.rootOf[b]!);
  }

  /** The confirmed `CONTAINS` edges that cross. */
  get containments(): SimilarityEdge[] {
    return this.once('containments', () =>
      this.snapshot.edges.filter(
        (edge) => edge.kind === 'CONTAINS' && statusUnder(this.claim, edge) === 'CONFIRMED' && this.crosses(edge),
      ),
    );
  }

  /** The pending `COPY` and `CONTAINS` edges that cross. */
  get pendingCopies(): SimilarityEdge[] {
    return this.snapshot.edges.filter(
      (edge) => edge.kind !== 'RELATED' && statusUnder(this.claim, edge) === 'PENDING' && this.crosses(edge),
    );
  }

  /** By partition: the assets whose group is tied by one of these pairs to a group in an earlier partition. */
  exposedBy(pairs: readonly { a: NodeNo; b: NodeNo }[]): NodeNo[][] {
    if (pairs.length === 0) return this.members.map(() => []);
    const seenFrom = new Int32Array(this.snapshot.nodeCount).fill(this.partitions.length);
    for (const pair of pairs) {
      const [a, b] = [this.rootOf[pair.a]!, this.rootOf[pair.b]!];
      seenFrom[a] = Math.min(seenFrom[a]!, this.groups.first[b]!);
      seenFrom[b] = Math.min(seenFrom[b]!, this.groups.first[a]!);
    }
    return this.members.map((assets, partition) =>
      select(assets, (asset) => seenFrom[this.rootOf[asset]!]! < partition),
    );
  }

  /** By partition: the assets that share a group or a confirmed `CONTAINS` edge with an earlier one. */
  get leaked(): NodeNo[][] {
    return this.once('leaked', () => {
      const contained = this.exposedBy(this.containments);
      return this.groupSharing.exposed.map((grouped, partition) =>
        contained[partition]!.length === 0 ? grouped : [...new Set([...grouped, ...contained[partition]!])],
      );
    });
  }

  /** By partition: how many groups it has members of. */
  get groupCounts(): number[] {
    return this.once('group counts', () => {
      const countedIn = new Int32Array(this.snapshot.nodeCount).fill(NOWHERE);
      return this.members.map((assets, partition) => {
        let count = 0;
        for (const asset of assets) {
          const root = this.rootOf[asset]!;
          if (countedIn[root] !== partition) count++;
          countedIn[root] = partition;
        }
        return count;
      });
    });
  }
}

/** `train` trains for the rest. Without it folds train for each other and for the rest; else the earlier ones do. */
function trainingFor(partitions: readonly string[], partition: number): number[] {
  if (partitions[0] === 'train') return partition === 0 ? [] : [0];
  const all = [...partitions.keys()];
  const folds = all.filter((each) => isFold(partitions[each]!));
  return folds.length > 0 ? folds.filter((each) => each !== partition) : all.slice(0, partition);
}
