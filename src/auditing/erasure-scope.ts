import { findComponents } from '../grouping/components.js';
import { findKeys } from '../grouping/keys.js';
import { findAliases } from '../grouping/links.js';
import type { NodeNo } from '../model/asset.js';
import { bindsEdge, FILES_CLAIM } from '../model/claim.js';
import type { Entity } from '../model/entity.js';
import type { Snapshot } from '../model/snapshot.js';

/** A site's name is no one's own, and a scene's key is a digest that its review is filed under. */
const KEPT_KINDS = ['site', 'scene'];

/** What an erasure covers. */
export interface ErasureScope {
  assets: NodeNo[];
  /** The entities that were named, under all their keys. */
  named: Entity[];
  /** Other entities that hold nothing but these assets, such as their session. */
  emptied: Entity[];
  /** Copies, crops and originals of the assets that are not covered. */
  relatives: NodeNo[];
}

/** Widens the named nodes to the assets of each entity, and to every other name and identical file of each. */
export function findErasureScope(snapshot: Snapshot, nodes: readonly NodeNo[]): ErasureScope {
  const { assets, entities, edges } = snapshot;
  const same = findAliases(snapshot);
  for (const edge of edges) if (edge.kind === 'IDENTICAL' && bindsEdge(FILES_CLAIM, edge)) same.join(edge.a, edge.b);

  const families = findComponents(snapshot, FILES_CLAIM).rootOf;
  const chosen = new Set(nodes.map((no) => same.find(no)));
  const named = entities.filter((entity) => entity && chosen.has(same.find(entity.no))) as Entity[];
  for (const kind of new Set(named.map((entity) => entity.kind))) {
    const keys = findKeys(snapshot, kind, families);
    for (const [no, asset] of assets.entries()) {
      if (asset && keys.of(no).some((key) => chosen.has(same.find(key)))) chosen.add(same.find(no));
    }
  }

  const all = assets.flatMap((asset) => asset?.no ?? []);
  const covered = all.filter((no) => chosen.has(same.find(no)));
  const others = all.filter((no) => !chosen.has(same.find(no)));
  const [ofCovered, ofOthers] = [entitiesAbove(snapshot, covered), entitiesAbove(snapshot, others)];
  const coveredFamilies = new Set(covered.map((no) => families[no]));
  return {
    assets: covered,
    named,
    emptied: entities
      .filter((entity) => entity !== undefined)
      .filter(
        ({ no, kind }) => ofCovered[no] && !ofOthers[no] && !chosen.has(same.find(no)) && !KEPT_KINDS.includes(kind),
      ),
    relatives: others.filter((no) => !assets[no]!.absent && coveredFamilies.has(families[no])),
  };
}

/** By node number: 1 for these assets, and for the entities that they lead to, directly or through other entities. */
function entitiesAbove({ nodeCount, entities, links }: Snapshot, assets: readonly NodeNo[]): Uint8Array {
  const isReached = new Uint8Array(nodeCount);
  for (const no of assets) isReached[no] = 1;
  // One pass for each level of recording, session and identity.
  for (let isGrowing = true; isGrowing; ) {
    isGrowing = false;
    for (const [i, to] of links.to.entries()) {
      if (isReached[to] || !isReached[links.from[i]!] || !entities[to]) continue;
      isReached[to] = 1;
      isGrowing = true;
    }
  }
  return isReached;
}
