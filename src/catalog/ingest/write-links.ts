import { isDeepStrictEqual } from 'node:util';
import type { NodeNo } from '../../model/asset.js';
import { batchesOf } from '../../model/batches.js';
import { asStored } from '../../model/document.js';
import { type Link, relationOf } from '../../model/link.js';
import { BATCH_SIZE, type Draft } from '../core/draft.js';
import { findAssets } from '../core/nodes.js';
import { Derivations } from '../grouping/derivations.js';
import { DeclaredLinks } from './declared-links.js';
import type { LinkTargets } from './link-targets.js';
import type { Staged, StagedAsset } from './stage.js';
import type { WrittenAssets } from './write-assets.js';

export interface WrittenLinks {
  added: number;
  retired: number;
  /** The nodes that the collection linked to before. */
  earlierTargets: Set<NodeNo>;
  betweenEntities: Link[];
}

interface Delivered {
  collection: string;
  staged: Staged;
  assets: WrittenAssets;
  targets: LinkTargets;
  isWhole: boolean;
}

/**
 * Makes the collection's links what the delivery says. A missing asset keeps its links, and so do the entities that it
 * is in. A relation that someone took back with `unlink` is not made again.
 */
export async function writeLinks(draft: Draft, delivered: Delivered): Promise<WrittenLinks> {
  const { collection, staged, assets, targets, isWhole } = delivered;
  const written: WrittenLinks = { added: 0, retired: 0, earlierTargets: new Set(), betweenEntities: [] };
  const derivations = new Derivations(draft.base);
  const linksFrom = (nodes: readonly NodeNo[]): Promise<Link[]> | Link[] => {
    const known = nodes.filter((no) => no < draft.base.nodeCount);
    return known.length === 0 ? [] : draft.base.graph.getLinks(draft.base.at, { nodes: known, direction: 'out' });
  };
  const isOwn = ({ origin }: Link): boolean => origin.collection === collection && origin.type !== 'SCAN';

  async function replace(standing: Link[], wanted: Link[], mayRetire: (link: Link) => boolean): Promise<void> {
    const { added, retired } = diffLinks(standing, wanted, isOwn, mayRetire);
    for (const link of standing) if (isOwn(link)) written.earlierTargets.add(link.to);
    derivations.change(added, retired);
    await draft.retireLinks(retired);
    await draft.addLinks(added);
    written.added += added.length;
    written.retired += retired.length;
  }

  const declared = new DeclaredLinks(collection, targets);
  for (const indexes of batchesOf(linkingOrder(staged, assets.nos, draft.base.nodeCount), BATCH_SIZE)) {
    const [rows, nos] = [indexes.map((index) => staged.assets[index]!), indexes.map((index) => assets.nos[index]!)];
    const wanted: Link[] = [];
    for (let i = 0; i < rows.length; i++) declared.add(rows[i]!, indexes[i]!, nos[i]!, wanted);
    if (draft.base.nodeCount > 0) wanted.push(...(await arrivalLinks(draft, collection, rows, nos)));
    await replace(await linksFrom(nos), wanted, () => true);
  }

  written.betweenEntities = declared.betweenEntities();
  const holders = new Set([...written.earlierTargets, ...written.betweenEntities.map(({ from }) => from)]);
  const inUseByMissing = new Set((await linksFrom(assets.absent)).map(({ to }) => to));
  const entities = await draft.base.graph.getEntities(
    draft.base.at,
    [...holders].filter((no) => no < draft.base.nodeCount),
  );
  const restated = new Set(written.betweenEntities.map(({ from }) => from));
  await replace(
    await linksFrom(entities.flatMap((entity) => entity?.no ?? [])),
    written.betweenEntities,
    ({ from }) => isWhole && (restated.has(from) || !inUseByMissing.has(from)),
  );

  await derivations.refuseCycle((no) => staged.assets[assets.nos.indexOf(no)]?.id);
  return written;
}

/** New assets as they lie in memory. Known ones as they lie in the store, from which their links must be read. */
function linkingOrder({ order }: Staged, nos: Int32Array, nodeCount: number): number[] {
  const indexes: number[] = [];
  for (let index = 0; index < nos.length; index++) if (nos[index]! >= nodeCount) indexes.push(index);
  for (let place = 0; indexes.length < nos.length; place++)
    if (nos[order[place]!]! < nodeCount) indexes.push(order[place]!);
  return indexes;
}

function diffLinks(
  standing: readonly Link[],
  wanted: Link[],
  isOwn: (link: Link) => boolean,
  mayRetire: (link: Link) => boolean,
): { added: Link[]; retired: Link[] } {
  if (standing.length === 0) return { added: wanted, retired: [] };
  const takenBack = new Set(standing.filter(({ status }) => status === 'REJECTED').map(relationOf));
  const unmatched = new Map(standing.filter(isOwn).map((link) => [relationOf(link), link]));
  const [added, replaced]: [Link[], Link[]] = [[], []];
  for (const link of wanted) {
    const relation = relationOf(link);
    const earlier = unmatched.get(relation);
    unmatched.delete(relation);
    if (takenBack.has(relation) || (earlier && saysTheSame(earlier, link))) continue;
    added.push(link);
    if (earlier) replaced.push(earlier);
  }
  return { added, retired: [...replaced, ...[...unmatched.values()].filter(mayRetire)] };
}

/** The row number is left out: sorting a table is no change to the lineage. */
function saysTheSame(stored: Link, declared: Link): boolean {
  return (
    stored.status === declared.status &&
    stored.origin.type === declared.origin.type &&
    stored.origin.source === declared.origin.source &&
    (stored.detail === declared.detail || isDeepStrictEqual(stored.detail, asStored(declared.detail ?? null)))
  );
}

/** An earlier delivery may have named a parent by its path. The file that now arrives at that path is that parent. */
async function arrivalLinks(draft: Draft, collection: string, rows: StagedAsset[], nos: NodeNo[]): Promise<Link[]> {
  const origin = { type: 'FILE', source: 'its path', collection } as const;
  const detail = { reason: 'an earlier delivery named this path as a parent' };
  const files = [...rows.entries()].filter(([, { id, facts }]) => facts.path !== undefined && facts.path !== id);
  const namesakes = await findAssets(
    draft.base,
    files.map(([, { facts }]) => facts.path!),
  );
  return files.flatMap(([i], file): Link[] => {
    const namesake = namesakes[file];
    if (namesake?.absent !== 'REFERENCED' || namesake.collection === collection) return [];
    return [{ from: nos[i]!, kind: 'same_as', to: namesake.no, origin, status: 'CONFIRMED', detail }];
  });
}
