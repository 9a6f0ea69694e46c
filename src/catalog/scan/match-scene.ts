import { compose, invert } from '../../matching/affine.js';
import type { Pair } from '../../matching/match.js';
import { isSameCopy, pairName, withoutContradictions } from '../../matching/pairs.js';
import { neighboursInScene } from '../../matching/scene-neighbours.js';
import {
  alignmentsFrom,
  anchorOf,
  copiesInScene,
  type Family,
  ORIGINALS_OF_A_PART,
  worthKeeping,
} from '../../matching/scenes.js';
import type { JobOptions } from '../../model/progress.js';
import { settleByCloseLook } from './close-looks.js';
import type { Pictures } from './pictures.js';

/**
 * Finds the true copies in a scene. The index cannot, since its members' keypoints are mostly of the background.
 *
 * @returns the pairs to keep. Those that only share the background are not among them.
 */
export async function copiesWithin(pictures: Pictures, scene: Family, options: JobOptions): Promise<Pair[]> {
  const { pairs, covering } = await compareNeighbours(pictures, scene);
  const different = pairs.filter(({ certainty }) => certainty === 'DIFFERENT');
  const looked = await settleByCloseLook(pictures, copiesInScene(pairs), options);
  const copies = withoutContradictions([...looked, ...different]).filter(
    ({ certainty }) => certainty === 'SAME' || certainty === 'UNCLEAR',
  );
  // A watermark looks like one more thing in the scene, so it counts only for a picture with no better account.
  const explained = new Set(copies.filter(isSameCopy).flatMap(({ a, b }) => [a, b]));
  const overlaid = pairs.filter(({ a, b, kind, certainty }) => {
    const cover = covering.get(pairName(a, b));
    return kind === 'COPY' && (certainty === 'DIFFERENT' || certainty === 'UNCLEAR') && cover && !explained.has(cover);
  });
  return worthKeeping([...copies, ...overlaid]);
}

/** The scene's pairs and each fresh member's nearest; and by pair, the member that covers the other. */
async function compareNeighbours(
  pictures: Pictures,
  scene: Family,
): Promise<{ pairs: Pair[]; covering: Map<string, string> }> {
  const anchor = anchorOf(scene);
  const hints = alignmentsFrom(anchor, scene.pairs);
  const frames = await pictures.workers.map(
    'frame',
    scene.members.map((key) => ({ key, anchor, hint: hints.get(key) })),
  );
  const framed = scene.members.flatMap((key, i) => (frames[i] ? { key, ...frames[i] } : []));
  const asked = framed.flatMap(({ key }, i) => (pictures.fresh.has(key) ? i : []));
  const neighbours =
    framed.length > 0
      ? neighboursInScene(
          framed.map(({ plane }) => plane),
          asked,
        )
      : [];

  const compared = new Set(scene.pairs.map(({ a, b }) => pairName(a, b)));
  const covering = new Map<string, string>();
  const tasks = neighbours.flatMap(({ nearest, coversNearest }, i) => {
    const member = framed[asked[i]!]!;
    for (const other of coversNearest ? nearest.slice(0, ORIGINALS_OF_A_PART) : []) {
      covering.set(pairName(member.key, framed[other]!.key), member.key);
    }
    return nearest.flatMap((other) => {
      const [a, b] = member.key < framed[other]!.key ? [member, framed[other]!] : [framed[other]!, member];
      if (compared.has(pairName(a.key, b.key))) return [];
      compared.add(pairName(a.key, b.key));
      return { a: a.key, b: b.key, matrix: compose(invert(a.matrix), b.matrix) };
    });
  });
  const found = await pictures.workers.map('compareAt', tasks);
  return { pairs: [...scene.pairs, ...found.filter((pair) => pair !== undefined)], covering };
}
