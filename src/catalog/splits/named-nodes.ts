import { findKeys } from '../../grouping/keys.js';
import { findAliases } from '../../grouping/links.js';
import type { Asset, NodeNo } from '../../model/asset.js';
import { groupBy, valueFor } from '../../model/batches.js';
import { isSha256 } from '../../model/digest.js';
import { nodeId } from '../../model/entity.js';
import { listProblems, UserError } from '../../model/errors.js';
import { groupId, isGroupId } from '../../model/group.js';
import { compareText } from '../../model/order.js';
import { countOf } from '../../model/phrases.js';
import type { Snapshot } from '../../model/snapshot.js';
import type { SplitRequest } from '../../splitting/request.js';
import type { View } from '../core/view.js';
import { type PortableHashOf, portableHashes } from '../scan/pixel-hashes.js';
import { partitionNamed } from './shares.js';
import type { SplitOptions } from './split-options.js';

type Lists = Pick<SplitRequest, 'pins' | 'excluded' | 'trainOnly'>;

/**
 * Looks up what the pins and lists name: an ID, a path, a group, a hash of bytes or pixels, or an entity, which stands
 * for its assets. An unknown name is refused, but for a hash in a list: an inventory holds mostly other people's files.
 */
export async function resolveLists(view: View, snapshot: Snapshot, options: SplitOptions): Promise<Lists> {
  const { pins = [], exclude = [], trainOnly = [] } = options;
  if (pins.length + exclude.length + trainOnly.length === 0) return {};
  const assets = snapshot.assets.filter((asset) => asset !== undefined);
  const hashes = [...pins.map(({ id }) => id), ...exclude, ...trainOnly]
    .map((name) => name.toLowerCase())
    .filter(isSha256);
  const ofBytes = new Set(hashes.length > 0 ? assets.map(({ sha256 }) => sha256) : []);
  const mayBeOfPixels = hashes.some((hash) => !ofBytes.has(hash));
  return listsIn(snapshot, options, await portableHashes(view, mayBeOfPixels ? assets : [], options));
}

/** `resolveLists`, once the hashes of pixels are at hand. */
export function listsIn(snapshot: Snapshot, options: SplitOptions, hashOf: PortableHashOf): Lists {
  const { pins = [], exclude = [], trainOnly = [] } = options;
  const assetsNamed = assetFinder(snapshot, hashOf);
  const unknown: string[] = [];
  const find = (name: string, mayBeForeign: boolean): NodeNo[] => {
    const nos = assetsNamed(name);
    if (nos.length === 0 && !(mayBeForeign && isSha256(name.toLowerCase()))) unknown.push(name);
    return nos;
  };
  const findAll = (names: readonly string[]): NodeNo[] =>
    names.flatMap((name) => find(name, true)).sort((a, b) => a - b);
  const lists = {
    pins: pins
      .flatMap(({ id, partition }) => find(id, false).map((node) => ({ node, partition: partitionNamed(partition) })))
      .sort((a, b) => a.node - b.node || compareText(a.partition, b.partition)),
    excluded: findAll(exclude),
    trainOnly: findAll(trainOnly),
  };
  if (unknown.length === 0) return lists;
  throw new UserError(
    'UNKNOWN_ASSET',
    listProblems(`The pins and lists have ${countOf(unknown.length, 'name')} that the catalog does not know:`, unknown),
    "Give an asset's ID, path or SHA-256, a group's ID, or an entity as kind:key.",
  );
}

function assetFinder(snapshot: Snapshot, hashOf: PortableHashOf): (name: string) => NodeNo[] {
  const assets = snapshot.assets.filter((asset) => asset !== undefined);
  const indexes = new Map<string, Map<string | undefined, { no: NodeNo }[]>>();
  const lookUp = (index: string, keyOf: (asset: Asset) => string | undefined, key: string): NodeNo[] | undefined =>
    valueFor(indexes, index, () => groupBy(assets, keyOf))
      .get(key)
      ?.map(({ no }) => no);
  const members = (kind: string): Map<string, { no: NodeNo }[]> => {
    const [keys, byName] = [findKeys(snapshot, kind), new Map<string, { no: NodeNo }[]>()];
    const add = (entity: NodeNo, no: NodeNo): void => {
      valueFor(byName, nodeId(snapshot.entities[entity]!), () => []).push({ no });
    };
    for (const { no } of assets) for (const entity of keys.of(no)) add(entity, no);
    // A renamed entity is known by its oldest key, and its other names lead to the same assets.
    const aliases = findAliases(snapshot);
    for (const [alias, entity] of snapshot.entities.entries()) {
      const oldest = aliases.find(alias);
      if (entity?.kind === kind && alias !== oldest)
        byName.set(nodeId(entity), byName.get(nodeId(snapshot.entities[oldest]!)) ?? []);
    }
    return byName;
  };
  return (name) => {
    const byId = lookUp('id', ({ id }) => id, name);
    if (byId) return byId;
    const hash = name.toLowerCase();
    if (isSha256(hash)) {
      return [...(lookUp('sha256', ({ sha256 }) => sha256, hash) ?? []), ...(lookUp('content', hashOf, hash) ?? [])];
    }
    if (isGroupId(name)) return lookUp('group', ({ id }) => groupId(id), name) ?? [];
    const kind = name.slice(0, Math.max(0, name.indexOf(':')));
    if (snapshot.links.kinds.includes(kind)) {
      return (valueFor(indexes, `${kind}:`, () => members(kind)).get(name) ?? []).map(({ no }) => no);
    }
    return (
      lookUp('path', ({ path }) => path?.normalize(), name.replaceAll('\\', '/').replace(/^\.\//, '').normalize()) ?? []
    );
  };
}
