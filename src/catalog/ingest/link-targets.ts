import type { Asset, NodeNo } from '../../model/asset.js';
import { valueFor } from '../../model/batches.js';
import type { Entity, EntityKind, NodeRef } from '../../model/entity.js';
import { isAnonymous } from '../../model/forgotten.js';
import { compareText } from '../../model/order.js';
import { indexesOfTexts, rankTexts } from '../../model/sorted-texts.js';
import type { Draft } from '../core/draft.js';
import { findAssets } from '../core/nodes.js';
import { findLookalikes } from './lookalike-keys.js';
import { leadsToAsset } from './resolve-names.js';
import type { StagedAsset, StagedLink } from './stage.js';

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
  lookalikeNodes: [NodeNo, NodeNo][];
}

interface Delivered {
  collection: string;
  scope: readonly EntityKind[];
  staged: readonly StagedAsset[];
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
  const { collection, scope, staged } = delivered;
  const named = new Map<NodeRef['kind'], { keys: string[]; places: number[] }>();
  let linkCount = 0;
  const starts = new Int32Array(staged.length);
  for (let i = 0; i < staged.length; i++) {
    const { links = [] } = staged[i]!;
    starts[i] = linkCount;
    for (const link of links) {
      const { kind, key } = targetOf(link, collection, scope);
      const { keys, places } = valueFor(named, kind, () => ({ keys: [], places: [] }));
      keys.push(key);
      places.push(linkCount++);
    }
  }

  const targets: LinkTargets = {
    nodes: new Int32Array(linkCount),
    starts,
    knownEntities: [],
    awaited: [],
    lookalikes: new Map(),
    lookalikeNodes: [],
  };
  for (const [kind, { keys, places }] of [...named].sort(([a], [b]) => compareText(a, b))) {
    const { distinct, ranks } = rankTexts(keys);
    if (kind !== 'asset') targets.lookalikes.set(kind, findLookalikes(distinct));
    const nos =
      kind === 'asset'
        ? await writeAwaitedAssets(draft, distinct, delivered, targets.awaited)
        : await writeEntities(draft, kind, distinct, targets.knownEntities);
    for (let i = 0; i < places.length; i++) targets.nodes[places[i]!] = nos[ranks[i]!]!;
    const alike = targets.lookalikes.get(kind)?.flat() ?? [];
    const at = indexesOfTexts(alike.length > 0 ? distinct : [], alike);
    for (let i = 0; i < at.length; i += 2) targets.lookalikeNodes.push([nos[at[i]!]!, nos[at[i + 1]!]!]);
  }
  return targets;
}

/** @returns the number of each ID. */
async function writeAwaitedAssets(
  draft: Draft,
  ids: string[],
  { collection, staged, nos }: Delivered,
  awaited: Asset[],
): Promise<NodeNo[]> {
  const indexes = indexesOfTexts(
    staged.map(({ id }) => id),
    ids,
  );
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
