import { posix } from 'node:path';
import { groupBy } from '../../model/batches.js';
import { COLLECTION } from '../../model/collection.js';
import { ENTITY_KINDS, type EntityKind, parseEntityId } from '../../model/entity.js';
import { listProblems, UserError } from '../../model/errors.js';
import { isSamePath } from '../../model/file-names.js';
import { listOf } from '../../model/phrases.js';
import { findAssets } from '../core/nodes.js';
import type { View } from '../core/view.js';
import { placeOf, type Staged, type StagedAsset, type StagedLink } from './stage.js';

export function leadsToAsset({ kind, entityKind }: StagedLink): boolean {
  return kind === 'derived_from' || (kind === 'same_as' && entityKind === undefined);
}

/**
 * Rewrites each `derived_from` and `same_as` target as an exact ID, or marks it as an entity's earlier key.
 *
 * A name is tried as an ID in this delivery, a path in it, an ID in the catalog, a path in another collection, and the
 * name or stem of a file here. What matches nothing stays as it is: that asset may arrive later.
 */
export async function resolveNames(
  view: View,
  collection: string,
  { assets: staged, indexesOf }: Staged,
): Promise<void> {
  const named: string[] = [];
  for (const { links = [] } of staged) for (const link of links) if (leadsToAsset(link)) named.push(link.target);
  const indexes = indexesOf(named);
  const unknown = new Set(named.filter((_, i) => indexes[i] === -1));
  if (unknown.size === 0) return;

  const isOpen = (link: StagedLink): boolean => leadsToAsset(link) && unknown.has(link.target);
  const open = staged.filter(({ links }) => links?.some(isOpen));
  const inCatalog = await findInCatalog(view, collection, [...unknown]);
  const files = staged.filter(({ facts }) => facts.path !== undefined);
  const byPath = groupBy(files, ({ facts }) => facts.path!);
  // Where rows have IDs of their own, a name such as `7` is an ID, and must not be taken for the file 7.jpg.
  const unnamed = files.filter(({ id, facts }) => id === `${collection}/${facts.path}`);
  const byName = groupBy(files, ({ facts }) => posix.basename(facts.path!));
  const byStem = groupBy(unnamed, ({ facts }) => posix.parse(facts.path!).name);

  // Looked up together, since each look-up passes over the whole delivery.
  const bareIds = new Set(indexesOf(Array.from(unknown, withoutSuffix)).map((index) => staged[index]?.id));

  const ambiguous: string[] = [];
  const idsFor = (row: StagedAsset, name: string): string[] => {
    const others = (rows: StagedAsset[] = []): string[] => rows.filter((each) => each !== row).map(({ id }) => id);
    const attempts = [
      others(byPath.get(asPath(name))),
      inCatalog.get(name),
      others(byName.get(name)),
      others(byStem.get(name)),
      // A table that gives its files' paths from another folder gives its parents' so too.
      others(byName.get(posix.basename(asPath(name)))?.filter(({ facts }) => isSamePath(facts.path!, asPath(name)))),
      [withoutSuffix(name)].filter((id) => id !== row.id && bareIds.has(id)),
    ];
    return attempts.find((ids) => ids?.length) ?? [];
  };
  for (const row of open) {
    row.links = row.links!.flatMap((link) => {
      if (!isOpen(link)) return [link];
      const ids = idsFor(row, link.target);
      if (ids.length > 1) ambiguous.push(`${placeOf(row)}: "${link.target}" could be ${listOf(ids, 3)}`);
      if (ids[0] !== undefined) return [{ ...link, target: ids[0] }];
      return link.kind === 'same_as' ? asEarlierKey(row, link) : [link];
    });
  }
  if (ambiguous.length > 0) {
    throw new UserError(
      'AMBIGUOUS_NAME',
      listProblems('Some rows name a parent that fits several assets:', ambiguous),
      "Write the parent's whole ID or its relative path. Nothing was changed.",
    );
  }
}

/** A column of numbers with gaps comes out of pandas as `17.0`, and a parent may be named as its file is. */
function withoutSuffix(name: string): string {
  return name.replace(/\.(0+|jpe?g|png|tiff?|mp4)$/i, '');
}

function asPath(name: string): string {
  return posix.normalize(name.replaceAll('\\', '/'));
}

async function findInCatalog(view: View, collection: string, names: string[]): Promise<Map<string, string[]>> {
  const found = new Map<string, string[]>();
  const others = (await view.graph.listDocuments(view.at, COLLECTION)).filter(({ name }) => name !== collection);
  const spellings = [names, ...others.map((other) => names.map((name) => `${other.name}/${asPath(name)}`))];
  for (const ids of spellings) {
    for (const [i, asset] of (await findAssets(view, ids)).entries()) {
      const [name, earlier = []] = [names[i]!, found.get(names[i]!)];
      if (asset && asset.absent !== 'REFERENCED' && earlier[0] !== name) found.set(name, [...earlier, asset.id]);
    }
  }
  return found;
}

/**
 * Reads a `same_as` that names no known asset. `identity:P1` says which entity it means. A bare key is taken both as
 * an asset to come and as an earlier key of the row's highest-ranking entity, since missing either would hide a leak.
 */
function asEarlierKey(row: StagedAsset, link: StagedLink): StagedLink[] {
  const kinds = row
    .links!.filter((each) => each.kind !== 'same_as' && each.kind !== 'derived_from')
    .map(({ kind }) => kind);
  const named = parseEntityId(link.target);
  if (named && kinds.includes(named.kind)) return [{ ...link, entityKind: named.kind, target: named.key }];
  const entityKind: EntityKind | undefined = ENTITY_KINDS.find((kind) => kinds.includes(kind)) ?? kinds.sort()[0];
  return entityKind ? [link, { ...link, entityKind }] : [link];
}
