import { type ErasureScope, findErasureScope } from '../../auditing/erasure-scope.js';
import type { Asset } from '../../model/asset.js';
import { type GraphNode, isAsset, type NodeRef, nodeId, parseEntityId } from '../../model/entity.js';
import { UserError } from '../../model/errors.js';
import { FORGOTTEN } from '../../model/forgotten.js';
import { compareText, sortedDistinct } from '../../model/order.js';
import { splitId } from '../../model/split.js';
import type { Catalog } from '../core/catalog.js';
import { writeRevision } from '../core/draft.js';
import { withLease } from '../core/lease.js';
import { findAssets, findEntity, type NodeName, resolveNode, textOf } from '../core/nodes.js';
import { checkEach } from '../core/refusals.js';
import { findKeyer, type Keyer, keyerOf } from '../core/secret.js';
import { loadSnapshot } from '../core/snapshot.js';
import { type View, viewOf } from '../core/view.js';
import { loadSplitContents } from '../splits/contents.js';
import { manifestHeader } from '../splits/manifest.js';
import { splitsAt, splitVersionsAt } from '../splits/read-splits.js';
import { aliasOf, contentDigests } from './digests.js';
import { eraseTraces } from './erase-traces.js';
import { documentsWithout, redactedHeaders } from './rewrite-documents.js';

export interface ForgetResult {
  /** The IDs that the assets had. A result is the last place where they stand, so do not store it. */
  assets: string[];
  /** As `kind:key`: those named, and those that held nothing else. */
  entities: string[];
  /** Copies, crops and originals of the assets that were not covered. They may need forgetting too. */
  relatives: string[];
  /** The frozen splits, as `name@version`, that are now marked redacted. Empty in a dry run. */
  splits: string[];
  dryRun: boolean;
  revision: number;
}

/**
 * Erases assets, or an identity or other entity with all its assets, from every store and from history. Each leaves an
 * anonymous node with its links and edges, so that groups hold, and no later ingest brings it back. It cannot be
 * undone. If it is cut short, calling it again with the same names finishes it. Users' files are not touched.
 */
export async function forget(
  catalog: Catalog,
  names: readonly NodeName[],
  { dryRun = false }: { dryRun?: boolean } = {},
): Promise<ForgetResult> {
  const view = await viewOf(catalog);
  if (names.length === 0)
    throw new UserError('NOTHING_TO_FORGET', 'Nothing was named.', 'Name an asset or an identity.');
  const nodes = await checkEach(names, (name) => resolveSubject(view, name));
  const snapshot = await loadSnapshot(view);
  const scope = findErasureScope(
    snapshot,
    nodes.map(({ no }) => no),
  );
  const idsOf = (nos: readonly number[]): string[] => nos.map((no) => snapshot.assets[no]!.id).sort(compareText);
  const result = {
    assets: idsOf(scope.assets),
    entities: [...scope.named, ...scope.emptied].map(nodeId).sort(compareText),
    relatives: idsOf(scope.relatives),
    dryRun,
  };
  if (dryRun) return { ...result, splits: [], revision: view.at };

  const covered = new Set(scope.assets);
  const others = snapshot.assets.filter((asset) => asset && !covered.has(asset.no)) as Asset[];
  const splits = await erase(
    catalog,
    scope,
    new Set(others.flatMap(({ sha256, contentHash }) => [sha256, contentHash])),
  );
  // A revision of its own makes every reader drop what it had cached under the old names.
  const { revision } = await writeRevision(catalog, { action: 'forget' }, async (draft) => {
    const assets = (await draft.base.graph.getAssets(draft.base.at, scope.assets)) as Asset[];
    await draft.changeAssets(assets.map((asset) => ({ ...asset, absent: 'MISSING' as const })));
    return {};
  });
  return { ...result, splits, revision };
}

/** A name that was forgotten before leads to its anonymous node. */
async function resolveSubject(view: View, name: NodeName): Promise<GraphNode> {
  const keyer = await findKeyer(view);
  const [text, entity] = [textOf(name), parseEntityId(textOf(name))];
  const earlier =
    keyer &&
    ((await findAssets(view, [aliasOf(keyer, { kind: 'asset', key: text })]))[0] ??
      (entity && (await findEntity(view, `${entity.kind}:${aliasOf(keyer, entity)}`))));
  const node = earlier ?? (await resolveNode(view, name));
  if (isAsset(node) || node.kind !== 'scene') return node;
  throw new UserError('NOT_FORGETTABLE', `${text} is only a likeness that the scan found.`, 'Name its assets instead.');
}

/**
 * @param kept the hashes of other assets. A placeholder or blank picture that they share is neither erased nor barred.
 * @returns the splits that were redacted.
 */
async function erase(catalog: Catalog, scope: ErasureScope, kept: ReadonlySet<string | undefined>): Promise<string[]> {
  const keyer = await keyerOf(catalog);
  const alias = (ref: NodeRef): string => aliasOf(keyer, ref);
  const entities = [...scope.emptied, ...scope.named];
  const ownContent = (versions: readonly Asset[]): Asset[] =>
    versions.filter(({ sha256, contentHash }) => !kept.has(sha256 ?? contentHash));

  // First, so that from here on no ingest can bring back what is being erased.
  await writeRevision(catalog, { action: 'forget' }, async (draft) => {
    const versions = (await draft.base.graph.getAssetHistories(draft.base.at, scope.assets))
      .flat()
      .map(({ value }) => value);
    const ids = versions.map(({ id }) => alias({ kind: 'asset', key: id }));
    const content = ownContent(versions).flatMap((version) => contentDigests(keyer, version));

    const record = {
      barred: sortedDistinct([...ids, ...content, ...scope.named.map(alias)]),
      renamed: sortedDistinct([...ids, ...entities.map(alias)]),
    };
    await draft.putDocuments(FORGOTTEN, [[String(draft.number), record]]);
    return {};
  });

  return withLease(catalog.graph, 'catalog', async (lease) => {
    await catalog.graph.undoUnpublished(lease);
    const view = await viewOf(catalog);
    const histories = (await view.graph.getAssetHistories(view.at, scope.assets)).flat();
    const versions = histories.map(({ value }) => value);
    // The graph goes last, since only it knows where the traces are.
    await eraseTraces(view, versions, [...new Set(ownContent(versions).flatMap(({ sha256 }) => sha256 ?? []))]);
    await catalog.graph.overwrite(lease, {
      assets: histories.map(({ value, added }) => ({ value: anonymous(value, keyer), added })),
      entities: entities.map((entity) => ({ ...entity, key: alias(entity) })),
      documents: await documentsWithout(view, { versions, entities, aliasOf: alias }),
    });
    const splits = await alteredSplits(view);
    const documents = await redactedHeaders(view, splits);
    if (documents.length > 0) await catalog.graph.overwrite(lease, { assets: [], entities: [], documents });
    return splits;
  });
}

function anonymous({ no, id, collection, listings, absent }: Asset, keyer: Keyer): Asset {
  const type = 'RECORD';
  return {
    no,
    id: aliasOf(keyer, { kind: 'asset', key: id }),
    collection,
    type,
    ...(listings && { listings: Object.fromEntries(Object.keys(listings).map((name) => [name, { type }])) }),
    ...(absent && { absent }),
  };
}

/** The frozen splits whose manifest is no longer the one that was frozen, be it only in a link or a group's ID. */
async function alteredSplits(view: View): Promise<string[]> {
  const altered: string[] = [];
  for (const { name } of await splitsAt(view)) {
    for (const split of (await splitVersionsAt(view, name)).filter(({ frozen }) => frozen)) {
      const contents = await loadSplitContents(view.catalog, splitId(split));
      const { redactedFrom } = await manifestHeader({ ...contents, split: { ...split, redacted: true } });
      if (redactedFrom !== undefined) altered.push(splitId(split));
    }
  }
  return altered;
}
