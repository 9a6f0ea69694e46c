import { connectedSets } from '../../matching/connected-sets.js';
import type { NodeNo } from '../../model/asset.js';
import { groupBy } from '../../model/batches.js';
import { shortDigest } from '../../model/digest.js';
import type { Link } from '../../model/link.js';
import { isPlaceholder, PLACEHOLDER_PREFIX } from '../../model/scene.js';
import type { View } from '../core/view.js';
import type { Findings, FoundScene } from './findings.js';
import { PLACEHOLDER, PLACEHOLDER_OWNERS } from './methods.js';
import { scenesOf } from './scene-links.js';

/**
 * Replaces the edges among copies of one picture with one scene, where those copies belong to many unrelated
 * identities or recordings. "No image available" would otherwise chain them all into one group.
 */
export async function setPlaceholdersAside(view: View, findings: Findings): Promise<Findings> {
  const joining = findings.edges.filter(({ kind, status }) => status === 'CONFIRMED' && kind !== 'CONTAINS');
  const sets = connectedSets(joining.map(({ a, b }) => [a, b]));
  const nodes = sets.filter((set) => set.length >= PLACEHOLDER_OWNERS).flat();
  const links = await view.graph.getLinks(view.at, { nodes, direction: 'out', kinds: ['identity', 'recording'] });
  const linksOf = groupBy(
    links.filter(({ status }) => status === 'CONFIRMED'),
    ({ from }) => from,
  );
  const knownScenes = await scenesOf(view, sets.flat());

  const placeholders: FoundScene[] = [];
  const placeholderOf = new Map<NodeNo, FoundScene>();
  for (const members of sets) {
    const known = members.flatMap((no) => knownScenes.get(no) ?? []).find(isPlaceholder);
    const owners = new Set(members.flatMap((no) => ownerAmong(linksOf.get(no) ?? []) ?? []));
    if (!known && owners.size < PLACEHOLDER_OWNERS) continue;
    const key = known?.key ?? (await newKey(view, members));
    const reason = 'one picture under many unrelated identities or recordings';
    const scene = { key, method: PLACEHOLDER, reason, members, replaces: [] };
    placeholders.push(scene);
    for (const no of members) placeholderOf.set(no, scene);
  }
  const edges = findings.edges.filter(({ id, a, b }) => {
    const scene = placeholderOf.get(a);
    if (!scene || scene !== placeholderOf.get(b)) return true;
    scene.replaces!.push(id);
    return false;
  });
  return { ...findings, edges, scenes: [...findings.scenes, ...placeholders] };
}

/** One identity, else one recording: several takes of one person are related, and so are the people in one photo. */
function ownerAmong(links: readonly Link[]): NodeNo | undefined {
  const identities = links.filter(({ kind }) => kind === 'identity');
  const owners = (identities.length > 0 ? identities : links).map(({ to }) => to);
  return owners.length > 0 ? Math.min(...owners) : undefined;
}

async function newKey({ graph, at }: View, members: readonly NodeNo[]): Promise<string> {
  const [oldest] = await graph.getAssets(at, [members.reduce((a, b) => Math.min(a, b))]);
  return PLACEHOLDER_PREFIX + shortDigest(oldest!.sha256 ?? oldest!.contentHash!);
}
