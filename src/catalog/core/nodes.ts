import { realpathSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { digestFile } from '../../media/file-digest.js';
import type { Asset, NodeNo } from '../../model/asset.js';
import { COLLECTION } from '../../model/collection.js';
import { isSha256 } from '../../model/digest.js';
import { type Entity, type GraphNode, isAsset, nodeId, parseEntityId } from '../../model/entity.js';
import { UserError } from '../../model/errors.js';
import { listOf } from '../../model/phrases.js';
import { forKnown } from '../../stores/lookups.js';
import { collectionRoots } from './roots.js';
import type { View } from './view.js';

/**
 * An asset's ID or SHA-256, or an entity as `kind:key`. With `idOrFile` it may also be the path of a file, which is
 * then read and known by its checksum: a server must never build one from a request.
 */
export type NodeName = string | { idOrFile: string };

const MOST_SUGGESTIONS = 3;
const MOST_NAMESAKES = 1_000;

export function textOf(name: NodeName): string {
  return typeof name === 'string' ? name : name.idOrFile;
}

/** Assets by ID, in the order asked. */
export async function findAssets(view: View, ids: readonly string[]): Promise<(Asset | undefined)[]> {
  if (view.nodeCount === 0) return ids.map(() => undefined);
  return forKnown(await view.graph.findNodes(view.at, 'asset', ids), (nos) => view.graph.getAssets(view.at, nos));
}

/** Assets and entities by number. Every number must be known. */
export async function getNodes({ graph, at }: View, nos: Iterable<NodeNo>): Promise<Map<NodeNo, GraphNode>> {
  const wanted = [...new Set(nos)];
  if (wanted.length === 0) return new Map();
  const [assets, entities] = await Promise.all([graph.getAssets(at, wanted), graph.getEntities(at, wanted)]);
  return new Map(wanted.map((no, i) => [no, (assets[i] ?? entities[i])!]));
}

/** The entity that `kind:key` names, if the catalog has it. */
export async function findEntity({ graph, at }: View, id: string): Promise<Entity | undefined> {
  const ref = parseEntityId(id);
  const [no] = ref ? await graph.findNodes(at, ref.kind, [ref.key]) : [];
  return ref && no !== undefined ? { no, ...ref } : undefined;
}

/** The node that a user means, if there is one. */
export async function findNode(view: View, name: NodeName): Promise<GraphNode | undefined> {
  const text = textOf(name);
  return (
    (await findAssets(view, [text]))[0] ??
    (await findEntity(view, text)) ??
    (typeof name === 'string' ? undefined : await findByFile(view, text)) ??
    (await findByChecksum(view, text.toLowerCase()))[0] ??
    (await findByPath(view, text))
  );
}

/** As `resolveNode` for each name, with one look-up for all that are asset IDs. */
export async function resolveNodes(view: View, names: readonly NodeName[]): Promise<GraphNode[]> {
  const assets = await findAssets(view, names.map(textOf));
  return Promise.all(names.map((name, i) => assets[i] ?? resolveNode(view, name)));
}

/** The node that a user means, or a refusal that searches the catalog for near IDs. */
export async function resolveNode(view: View, name: NodeName): Promise<GraphNode> {
  const node = await findNode(view, name);
  if (node) return node;
  const text = textOf(name);
  const near = await view.graph.listAssets(view.at, { idContains: text }, { limit: MOST_SUGGESTIONS });
  throw new UserError(
    'UNKNOWN_ASSET',
    `The catalog has no asset or entity "${text}".`,
    near.length > 0
      ? `These IDs contain it: ${listOf(near.map(({ id }) => id))}.`
      : "Give an asset's ID (its id field, else collection/relative/path), an ingested file, or an entity as kind:key.",
  );
}

export async function resolveAsset(view: View, name: NodeName): Promise<Asset> {
  const node = await resolveNode(view, name);
  if (isAsset(node)) return node;
  throw new UserError(
    'NOT_AN_ASSET',
    `${nodeId(node)} is an entity.`,
    'Name one of its assets, which `unseen lineage` lists.',
  );
}

/** Present assets first, each kind oldest first. */
async function findByChecksum({ graph, at }: View, sha256: string): Promise<Asset[]> {
  if (!isSha256(sha256)) return [];
  const assets = await graph.listAssets(at, { sha256s: [sha256] }, { limit: MOST_NAMESAKES });
  return assets.sort((a, b) => Number(a.absent !== undefined) - Number(b.absent !== undefined));
}

/** Of several identical files, the very one that was named. */
async function findByFile(view: View, path: string): Promise<Asset | undefined> {
  if (!statSync(path, { throwIfNoEntry: false })?.isFile()) return undefined;
  const namesakes = await findByChecksum(view, (await digestFile(path)).sha256);
  const roots = await collectionRoots(view);
  const real = realpathSync(path);
  return namesakes.find((asset) => join(roots.get(asset.collection) ?? '', asset.path ?? '') === real) ?? namesakes[0];
}

/** A path without its collection, where only one collection has it. */
async function findByPath(view: View, path: string): Promise<Asset | undefined> {
  const collections = await view.graph.listDocuments(view.at, COLLECTION);
  const found = (
    await findAssets(
      view,
      collections.map(({ name }) => `${name}/${path}`),
    )
  ).filter((asset) => asset);
  return found.length === 1 ? found[0] : undefined;
}
