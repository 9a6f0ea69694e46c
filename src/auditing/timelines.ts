import { forEachLink } from '../grouping/links.js';
import type { NodeNo } from '../model/asset.js';
import type { Link, LinkDetail } from '../model/link.js';
import type { Boundary } from './boundary.js';

/** No real lineage puts this many crops, sources and clips between a frame and its recording. */
const MOST_STEPS = 32;

/** Where an asset lies in a recording or a video. */
export interface Position extends Pick<LinkDetail, 'frame' | 'start' | 'end'> {
  timeline: NodeNo;
}

/** The recordings and videos with parts on both sides: the only ones whose links an audit must read in full. */
export function crossingTimelines(boundary: Boundary): NodeNo[] {
  const timelines = new Set(boundary.entitySharing('recording').shared.map(({ key }) => key));
  const { snapshot } = boundary;
  forEachLink(snapshot, 'same_as', 'CONFIRMED', (from, to) => {
    if (timelines.has(from) || timelines.has(to)) timelines.add(from).add(to);
  });
  const inCrossingRecording = (video: NodeNo): boolean => {
    let crosses = false;
    boundary.keysOf('recording')(video, (recording) => {
      crosses ||= timelines.has(recording);
    });
    return crosses;
  };
  forEachLink(snapshot, 'derived_from', 'CONFIRMED', (_, parent) => {
    // A video that was never delivered is known only as a record.
    if (snapshot.assets[parent]?.type === 'IMAGE' || timelines.has(parent)) return;
    if (boundary.groups.crosses(boundary.rootOf[parent]!) || inCrossingRecording(parent)) timelines.add(parent);
  });
  return [...timelines];
}

/** Prepares a look-up of positions. A crop or a variant lies where its parent or its source does. */
export function positionFinder(
  { snapshot }: Boundary,
  links: readonly Link[],
): (asset: NodeNo) => Position | undefined {
  const stated = new Map<NodeNo, Position>();
  for (const { from, to, status, detail: { frame, start, end } = {} } of links) {
    if (status !== 'CONFIRMED' || (frame ?? start) === undefined) continue;
    // A recording is numbered after the videos in it, and places a frame best.
    if (to > (stated.get(from)?.timeline ?? -1)) stated.set(from, { timeline: to, frame, start, end });
  }
  const parentOf = new Int32Array(snapshot.nodeCount).fill(-1);
  for (const kind of ['source', 'derived_from']) {
    forEachLink(snapshot, kind, 'CONFIRMED', (from, to) => {
      parentOf[from] = Math.max(parentOf[from]!, to);
    });
  }

  return (asset) => {
    let node = asset;
    for (let step = 0; step < MOST_STEPS && node !== -1 && !stated.has(node); step++) node = parentOf[node]!;
    let position = stated.get(node);
    for (let step = 0; step < MOST_STEPS && position; step++) {
      const outer = within(position, stated.get(position.timeline));
      if (!outer) break;
      position = outer;
    }
    return position;
  };
}

/** A position in a clip as one in the clip's own timeline, where both are in the same unit. */
function within(inner: Position, clip: Position | undefined): Position | undefined {
  if (!clip) return undefined;
  const plus = (a?: number, b?: number): number | undefined => (a === undefined || b === undefined ? undefined : a + b);
  const [frame, start] = [plus(inner.frame, clip.frame), plus(inner.start, clip.start)];
  if ((frame ?? start) === undefined) return undefined;
  return { timeline: clip.timeline, frame, start, end: plus(inner.end, clip.start) };
}

export type Span = [start: number, end: number];

/** Prepares a measure of the gap from a span to the nearest of these, which is 0 where they touch or overlap. */
export function gapFinder(spans: Span[]): (span: Span) => number {
  spans.sort((a, b) => a[0] - b[0]);
  let latestEnd = Number.NEGATIVE_INFINITY;
  const latestEnds = spans.map(([, end]) => {
    latestEnd = Math.max(latestEnd, end);
    return latestEnd;
  });
  return ([start, end]) => {
    let [low, high] = [0, spans.length];
    while (low < high) {
      const middle = (low + high) >> 1;
      if (spans[middle]![0] <= end) low = middle + 1;
      else high = middle;
    }
    const before = low > 0 ? Math.max(0, start - latestEnds[low - 1]!) : Number.POSITIVE_INFINITY;
    return Math.min(before, low < spans.length ? spans[low]![0] - end : Number.POSITIVE_INFINITY);
  };
}
