import type { Pair } from '../../matching/match.js';
import { pairName, thinned, withoutContradictions } from '../../matching/pairs.js';
import { type Family, familiesOf, isScene } from '../../matching/scenes.js';
import { withTilesContained } from '../../matching/tilings.js';
import { shortDigest } from '../../model/digest.js';
import type { Entity } from '../../model/entity.js';
import type { JobOptions } from '../../model/progress.js';
import { isPlaceholder } from '../../model/scene.js';
import { settleByCloseLook } from './close-looks.js';
import { findPairs } from './find-pairs.js';
import type { Findings, FoundScene } from './findings.js';
import { copiesWithin } from './match-scene.js';
import { SCENE } from './methods.js';
import { edgeOf } from './pair-edges.js';
import type { Pictures } from './pictures.js';
import { scenesOf } from './scene-links.js';

const SCENE_REASON = 'different pictures that share a background or template';

/** Finds the copies, mosaics, related pictures and scenes among the fresh pictures and the rest of the catalog. */
export async function matchPictures(pictures: Pictures, options: JobOptions): Promise<Omit<Findings, 'assets'>> {
  if (pictures.fresh.size === 0) return { edges: [], scenes: [] };
  const seen = withTilesContained(await findPairs(pictures, options));
  const found = withoutContradictions(await settleByCloseLook(pictures, seen, options));
  const families = familiesOf(found);
  const { scenesOfKey, copies } = await historyOf(pictures, families);

  const scenes: FoundScene[] = [];
  const sceneOf = new Map<string, Family>();
  const inScenes: Pair[][] = [];
  for (const family of families) {
    const earlier = [...new Set(family.members.flatMap((key) => scenesOfKey.get(key) ?? []))];
    if (earlier.length === 0 && !isScene(family, copies)) continue;
    const members = family.members.map((key) => pictures.get(key)!.hub.no);
    const keys = earlier.length > 0 ? earlier.map(({ key }) => key) : [shortDigest(family.members[0]!)];
    scenes.push(...keys.map((key) => ({ key, method: SCENE, reason: SCENE_REASON, members })));
    for (const key of family.members) sceneOf.set(key, family);
    const everyone = [...new Set([...family.members, ...(await membersOf(pictures, earlier))])].sort();
    inScenes.push(await copiesWithin(pictures, { ...family, members: everyone }, options));
  }
  const elsewhere = found.filter(({ a, b }) => !sceneOf.has(a) || sceneOf.get(a) !== sceneOf.get(b));
  const pairs = new Map([...thinned(elsewhere), ...inScenes.flat()].map((pair) => [pairName(pair.a, pair.b), pair]));
  return { edges: [...pairs.values()].map((pair) => edgeOf(pair, pictures)), scenes };
}

/** What earlier scans found about the families' members: their scenes, and which are copies of each other. */
async function historyOf(
  pictures: Pictures,
  families: readonly Family[],
): Promise<{ scenesOfKey: Map<string, Entity[]>; copies: string[][] }> {
  const { view } = pictures;
  // A picture that is scanned again, because a neighbour changed, is fresh and may be in a scene all the same.
  const keyOf = new Map(families.flatMap(({ members }) => members).map((key) => [pictures.get(key)!.hub.no, key]));
  const older = [...keyOf].flatMap(([no, key]) => (pictures.fresh.has(key) ? [] : no));
  const scenes = await scenesOf(view, [...keyOf.keys()]);
  const edges = await view.graph.getEdgesOf(view.at, older);
  const nameOf = (no: number): string => keyOf.get(no) ?? `asset ${no}`;
  return {
    scenesOfKey: new Map([...scenes].map(([no, all]) => [nameOf(no), all.filter((scene) => !isPlaceholder(scene))])),
    copies: [
      ...edges
        .filter(({ kind, status }) => kind === 'COPY' && status === 'CONFIRMED')
        .map(({ a, b }) => [nameOf(a), nameOf(b)]),
      ...[...scenes].flatMap(([no, all]) => all.filter(isPlaceholder).map(({ key }) => [nameOf(no), key])),
    ],
  };
}

async function membersOf(pictures: Pictures, scenes: readonly Entity[]): Promise<string[]> {
  if (scenes.length === 0) return [];
  const { graph, at } = pictures.view;
  const links = await graph.getLinks(at, { nodes: scenes.map(({ no }) => no), direction: 'in', kinds: ['scene'] });
  const assets = await graph.getAssets(
    at,
    links.map(({ from }) => from),
  );
  const keys = assets.flatMap((asset) => asset?.sha256 ?? []);
  await pictures.load(keys);
  return keys.filter((key) => pictures.get(key));
}
