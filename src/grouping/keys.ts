import type { NodeNo } from '../model/asset.js';
import { FILES_CLAIM } from '../model/claim.js';
import type { EntityKind } from '../model/entity.js';
import type { Snapshot } from '../model/snapshot.js';
import { findComponents } from './components.js';
import { KeySets } from './key-sets.js';
import { findAliases, forEachLink } from './links.js';

/** What an entity of one of these kinds is linked to holds for all that is in it. Outermost first. */
const CONTAINER_KINDS = ['session', 'recording', 'source'];

/**
 * Finds the entities of one kind that each asset reaches: by its own links, or through its source, recording or
 * session. An asset that reaches none that way takes those of its family under the `files` claim, as a crop shows its
 * master's patient. Merely sharing a session with another asset gives nothing, since that may be another patient.
 *
 * Entities joined by same-as count as one, the oldest. Pending links count only for scenes.
 *
 * @param families `rootOf` under the `files` claim, to save finding it again for each kind.
 */
export function findKeys(snapshot: Snapshot, kind: EntityKind, families?: Int32Array): KeySets {
  const { nodeCount, assets, links } = snapshot;
  const keys = new KeySets(nodeCount);
  if (!links.kinds.includes(kind)) return keys;

  const aliases = findAliases(snapshot);
  const holders = new Int32Array(nodeCount);
  for (let no = 0; no < nodeCount; no++) holders[no] = assets[no] ? no : aliases.find(no);

  const addKey = (from: NodeNo, to: NodeNo): void => keys.add(holders[from]!, holders[to]!);
  forEachLink(snapshot, kind, 'CONFIRMED', addKey);
  if (kind === 'scene') forEachLink(snapshot, kind, 'PENDING', addKey);
  keys.settle();
  for (const container of CONTAINER_KINDS) {
    forEachLink(snapshot, container, 'CONFIRMED', (from, to) => keys.addFrom(holders[from]!, keys, holders[to]!));
    keys.settle();
  }

  if (assets.some((asset, no) => asset && !keys.has(no))) {
    inheritFromFamily(snapshot, keys, families ?? findComponents(snapshot, FILES_CLAIM).rootOf);
  }
  return keys;
}

function inheritFromFamily({ nodeCount, assets }: Snapshot, keys: KeySets, families: Int32Array): void {
  const ofFamily = keys.sibling();
  for (let no = 0; no < nodeCount; no++) if (assets[no]) ofFamily.addFrom(families[no]!, keys, no);
  ofFamily.settle();
  for (let no = 0; no < nodeCount; no++) if (assets[no] && !keys.has(no)) keys.addFrom(no, ofFamily, families[no]!);
}
