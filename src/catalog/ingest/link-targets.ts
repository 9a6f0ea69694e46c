import type { Asset, NodeNo } from '../../model/asset.js';
import { valueFor } from '../../model/batches.js';
import { sumOf } from '../../model/counting.js';
import type { Entity, EntityKind, NodeRef } from '../../model/entity.js';
import { isAnonymous } from '../../model/forgotten.js';
import { compareText } from '../../model/order.js';
import { SortedTexts } from '../../model/sorted-texts.js';
import type { Draft } from '../core/draft.js';
import { findAssets } from '../core/nodes.js';
import { findLookalikes } from './lookalike-keys.js';
import { leadsToAsset } from './resolve-names.js';
import type { Staged, StagedLink } from './stage.js';

/** The nodes that a delivery's links lead to. */
export interface LinkTargets {
  /** Link `j` of staged asset `i` leads to `nodes[starts[i] + j]`. */
  nodes: Int32Array;
  starts: Int32Array;
  /** Entities that the catalog had before. */
  knownEntities: Entity[];
  /** Assets that links name and that no delivery has brought yet. */
  awaited: Asset[];
  /** Keys that stay apart, though they may be two spellings of one. */
  lookalikes: Map<EntityKind, [string, string][]>;
  /** The same pairs, as nodes. */
  lookalikeNodes: [NodeNo, NodeNo][];
}

interface Delivered {
  collection: string;
  scope: readonly EntityKind[];
  staged: Staged;
  nos: Int32Array;
}

/** The node that a link names. A key guessed from a file name means nothing outside its collection. */
export function targetOf(link: StagedLink, collection: string, scope: readonly EntityKind[]): NodeRef {
  if (leadsToAsset(link)) return { kind: 'asset', key: link.target };
  const isScoped = (link.origin.type === 'NAME' || scope.includes(link.kind)) && !isAnonymous(link.target);
  return { kind: link.entityKind ?? link.kind, key: isScoped ? `${collection}/${link.target}` : link.target };
}

/** Finds the target of every link, and adds those that the catalog lacks. */
export async function writeLinkTargets(draft: Draft, delivered: Delivered): Promise<LinkTargets> {
  const { named, slots, starts } = numberTargets(delivered);
  const found: Omit<LinkTargets, 'nodes' | 'starts'> = {
    knownEntities: [],
    awaited: [],
    lookalikes: new Map(),
    lookalikeNodes: [],
  };
  const nodeOfSlot = new Int32Array(sumOf([...named.values()], ({ size }) => size));
  for (const [kind, slotOf] of [...named].sort(([a], [b]) => compareText(a, b))) {
    const [asMet, slotsAsMet] = [[...slotOf.keys()], [...slotOf.values()]];
    const { order } = new SortedTexts(asMet);
    const keys = Array.from(order, (index) => asMet[index]!);
    const nos =
      kind === 'asset'
        ? await writeAwaitedAssets(draft, keys, delivered, found.awaited)
        : await writeEntities(draft, kind, keys, found.knownEntities);
    for (let i = 0; i < nos.length; i++) nodeOfSlot[slotsAsMet[order[i]!]!] = nos[i]!;
    if (kind === 'asset') continue;
    const alike = findLookalikes(keys);
    found.lookalikes.set(kind, alike);
    const nodeOf = (key: string): NodeNo => nodeOfSlot[slotOf.get(key)!]!;
    for (const [a, b] of alike) found.lookalikeNodes.push([nodeOf(a), nodeOf(b)]);
  }
  return { ...found, starts, nodes: slots.map((slot) => nodeOfSlot[slot]!) };
}

interface NumberedTargets extends Pick<LinkTargets, 'starts'> {
  /** By kind and key: a slot for each distinct target, in the order met. */
  named: Map<NodeRef['kind'], Map<string, number>>;
  /** That of each link. */
  slots: Int32Array;
}

function numberTargets({ collection, scope, staged: { assets } }: Delivered): NumberedTargets {
  const named: NumberedTargets['named'] = new Map();
  const starts = new Int32Array(assets.length);
  const slots = new Int32Array(sumOf(assets, ({ links }) => links?.length ?? 0));
  let [linkCount, slotCount] = [0, 0];
  for (let i = 0; i < assets.length; i++) {
    starts[i] = linkCount;
    for (const link of assets[i]!.links ?? []) {
      const { kind, key } = targetOf(link, collection, scope);
      const slotOf = valueFor(named, kind, () => new Map<string, number>());
      slots[linkCount++] = valueFor(slotOf, key, () => slotCount++);
    }
  }
  return { named, slots, starts };
}

/** @returns the number of each ID. */
async function writeAwaitedAssets(
  draft: Draft,
  ids: string[],
  { collection, staged, nos }: Delivered,
  awaited: Asset[],
): Promise<NodeNo[]> {
  const indexes = staged.indexesOf(ids);
  const outside = await findAssets(
    draft.base,
    ids.filter((_, i) => indexes[i] === -1),
  );
  const added: Asset[] = [];
  let next = 0;
  const found = ids.map((id, i) => {
    if (indexes[i] !== -1) return nos[indexes[i]!]!;
    const known = outside[next++];
    const asset: Asset = known ?? { no: draft.nextNodeNo(), id, collection, type: 'RECORD', absent: 'REFERENCED' };
    if (!known) added.push(asset);
    if (asset.absent === 'REFERENCED') awaited.push(asset);
    return asset.no;
  });
  await draft.addAssets(added);
  return found;
}

/** @returns the number of each key. */
async function writeEntities(
  draft: Draft,
  kind: EntityKind,
  keys: string[],
  knownEntities: Entity[],
): Promise<NodeNo[]> {
  const { graph, at, nodeCount } = draft.base;
  const known = nodeCount === 0 ? [] : await graph.findNodes(at, kind, keys);
  const added: Entity[] = [];
  const found = keys.map((key, i) => {
    const entity = { no: known[i] ?? draft.nextNodeNo(), kind, key };
    (known[i] === undefined ? added : knownEntities).push(entity);
    return entity.no;
  });
  await draft.addEntities(added);
  return found;
}
