import type { NodeNo } from '../model/asset.js';
import { FILES_CLAIM } from '../model/claim.js';
import type { EntityKind } from '../model/entity.js';
import type { Snapshot } from '../model/snapshot.js';
import { findComponents } from './components.js';
import { findAliases, forEachLink } from './links.js';

/** What an entity of one of these kinds is linked to holds for all that is in it. Outermost first. */
const CONTAINER_KINDS = ['session', 'recording', 'source'];

/** By node number: entities in ascending order, or undefined for none. The lists are shared, so never change one. */
export type Keys = (readonly NodeNo[] | undefined)[];

/**
 * Finds the entities of one kind that each asset reaches: by its own links, or through its source, recording or
 * session. An asset that reaches none that way takes those of its family under the `files` claim, as a crop shows its
 * master's patient. Merely sharing a session with another asset gives nothing, since that may be another patient.
 *
 * Entities joined by same-as count as one, the oldest. Pending links count only for scenes.
 *
 * @param families `rootOf` under the `files` claim, to save finding it again for each kind.
 */
export function findKeys(snapshot: Snapshot, kind: EntityKind, families?: Int32Array): Keys {
  const { nodeCount, assets, links } = snapshot;
  const keys: Keys = new Array(nodeCount).fill(undefined);
  if (!links.kinds.includes(kind)) return keys;

  const aliases = findAliases(snapshot);
  const holder = (node: NodeNo): NodeNo => (assets[node] ? node : aliases.find(node));

  const gathered = new KeyGatherer(keys);
  const alone: Keys = new Array(nodeCount).fill(undefined);
  const addKey = (from: NodeNo, to: NodeNo): void => {
    const entity = aliases.find(to);
    alone[entity] ??= [entity];
    gathered.add(holder(from), alone[entity]);
  };
  forEachLink(snapshot, kind, 'CONFIRMED', addKey);
  if (kind === 'scene') forEachLink(snapshot, kind, 'PENDING', addKey);
  gathered.settle();
  for (const container of CONTAINER_KINDS) {
    forEachLink(snapshot, container, 'CONFIRMED', (from, to) => gathered.add(holder(from), keys[holder(to)]));
    gathered.settle();
  }

  if (assets.some((asset, no) => asset && !keys[no])) {
    inheritFromFamily(snapshot, keys, families ?? findComponents(snapshot, FILES_CLAIM).rootOf);
  }
  return keys;
}

function inheritFromFamily({ nodeCount, assets }: Snapshot, keys: Keys, families: Int32Array): void {
  const familyKeys: Keys = new Array(nodeCount).fill(undefined);
  const gathered = new KeyGatherer(familyKeys);
  for (let no = 0; no < nodeCount; no++) if (assets[no]) gathered.add(families[no]!, keys[no]);
  gathered.settle();
  for (let no = 0; no < nodeCount; no++) if (assets[no]) keys[no] ??= familyKeys[families[no]!];
}

/** Unites lists of keys per node. Most nodes get one list, which is then shared instead of copied. */
class KeyGatherer {
  readonly #several = new Map<NodeNo, Set<readonly NodeNo[]>>();

  constructor(private readonly keys: Keys) {}

  add(node: NodeNo, more: readonly NodeNo[] | undefined): void {
    const held = this.keys[node];
    if (!more || more === held) return;
    if (held) this.#several.set(node, (this.#several.get(node) ?? new Set([held])).add(more));
    else this.keys[node] = more;
  }

  settle(): void {
    for (const [node, lists] of this.#several) this.keys[node] = [...new Set([...lists].flat())].sort((a, b) => a - b);
    this.#several.clear();
  }
}
