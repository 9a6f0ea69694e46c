import type { NodeNo } from '../../model/asset.js';
import { groupBy } from '../../model/batches.js';
import { countOf, formatCount, verb } from '../../model/phrases.js';
import { formatShare } from '../../model/share.js';
import type { Boundary, Evaluation } from '../boundary.js';
import { type Check, type Observation, UNTESTED } from '../check.js';
import { MOST_PAIRS, pairOf } from '../evidence.js';
import { anyHas } from '../fields.js';
import { gapFinder, type Position, positionFinder, type Span } from '../timelines.js';

type Unit = 'frame' | 'second';
type Located = { asset: NodeNo; timeline: NodeNo; span: Span };
type Locate = (assets: Iterable<NodeNo>, unit: Unit) => Located[];

function spanOf({ frame, start, end }: Position, unit: Unit): Span | undefined {
  if (unit === 'frame') return frame === undefined ? undefined : [frame, frame];
  return start === undefined ? undefined : [start, end ?? start];
}

/** The recordings of an evaluation partition, by whether its training data has them too. */
function countRecordings(boundary: Boundary, { assets, training }: Evaluation): Record<string, number> {
  const keysOf = boundary.keysOf('recording');
  const unseen = new Set<NodeNo>();
  for (const asset of assets) keysOf(asset, (recording) => unseen.add(recording));
  const all = unseen.size;
  for (const partition of training) {
    for (const asset of boundary.members[partition]!) keysOf(asset, (recording) => unseen.delete(recording));
  }
  return { recordingsOnBothSides: all - unseen.size, recordingsOnlyInEvaluation: unseen.size };
}

function observe(boundary: Boundary, evaluation: Evaluation, unit: Unit, k: number, locate: Locate): Observation[] {
  const { name, assets, training } = evaluation;
  const evaluated = locate(assets, unit);
  if (evaluated.length === 0) return [];
  const trained = groupBy(
    training.flatMap((partition) => locate(boundary.members[partition]!, unit)),
    ({ timeline }) => timeline,
  );
  const finders = new Map(Array.from(trained, ([timeline, all]) => [timeline, gapFinder(all.map(({ span }) => span))]));
  const gaps = evaluated.flatMap((each) => {
    const gap = finders.get(each.timeline)?.(each.span);
    return gap === undefined ? [] : [{ ...each, gap }];
  });
  if (gaps.length === 0) return [];

  const within = (reach: number): number => gaps.filter(({ gap }) => gap <= reach).length;
  const near = gaps.filter(({ gap }) => gap <= Math.max(k, 2)).sort((a, b) => a.gap - b.gap);
  const reaches = [...new Set([1, 2, k])].sort((a, b) => a - b);
  const recordings = countRecordings(boundary, evaluation);
  const further = reaches.slice(1).map((reach) => `, ${formatCount(within(reach))} within ±${reach}`);
  const pairs = near.slice(0, MOST_PAIRS / 2).map(({ asset, timeline, span, gap }) => {
    const nearest = trained
      .get(timeline)!
      .find((each) => Math.max(0, each.span[0] - span[1], span[0] - each.span[1]) === gap)!;
    const apart = `${countOf(Number(gap.toFixed(2)), unit)} apart in one recording`;
    return pairOf(boundary, boundary.seatOf(nearest.asset), { asset, partition: evaluation.partition }, apart);
  });
  return [
    {
      severity: near.length > 0 ? 'warning' : 'info',
      partition: name,
      summary: `${formatCount(within(1))} of ${countOf(assets.length, `${name} asset`)} (${formatShare(within(1) / assets.length)}) ${verb(within(1), 'lies', 'lie')} within ±1 ${unit} of training${further.join('')}.`,
      remedy: 'Neighbouring frames are nearly one picture. Hold out whole recordings, or else time blocks with gaps.',
      assets: near.map(({ asset }) => asset),
      pairs,
      table: {
        columns: ['measure', 'count', `share of ${name}`],
        rows: [
          ...reaches.map((reach) => [
            `within ±${countOf(reach, unit)} of training`,
            within(reach),
            formatShare(within(reach) / assets.length),
          ]),
          ['recordings also in training', recordings.recordingsOnBothSides!, ''],
          ['recordings not in training', recordings.recordingsOnlyInEvaluation!, ''],
        ],
        rowCount: reaches.length + 2,
      },
      figures: { assets: assets.length, within1: within(1), within2: within(2), withinK: within(k), k, ...recordings },
    },
  ];
}

export const frameAdjacency: Check = {
  name: 'frame-adjacency',
  title: 'Neighbouring frames',
  method:
    'The gap from each evaluation frame or clip to the nearest training one in its recording, in frames or seconds.',
  run({ boundary, timelineLinks, nearby }) {
    if (timelineLinks.length === 0) return anyHas(boundary, 'recording') ? [] : UNTESTED;
    const positionOf = positionFinder(boundary, timelineLinks);
    const locate: Locate = (assets, unit) => {
      const located: Located[] = [];
      for (const asset of assets) {
        const position = positionOf(asset);
        const span = position && spanOf(position, unit);
        if (span) located.push({ asset, timeline: position.timeline, span });
      }
      return located;
    };
    if (!boundary.placed.some(positionOf)) return UNTESTED;
    return boundary.evaluations.flatMap((evaluation) =>
      (['frame', 'second'] as const).flatMap((unit) => observe(boundary, evaluation, unit, nearby, locate)),
    );
  },
};
