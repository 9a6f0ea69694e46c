import { valueFor } from '../../model/batches.js';
import type { EdgeKind, SimilarityEdge } from '../../model/edge.js';
import { REVIEW, type Review } from '../../model/review.js';
import type { Catalog } from '../core/catalog.js';
import { edgePages } from '../core/paging.js';
import { touchedBetween } from '../core/touched.js';
import type { View } from '../core/view.js';

const BANDS = 20;
const SCORED_KINDS: readonly EdgeKind[] = ['COPY', 'CONTAINS', 'RELATED'];

/** The edges of one method whose scores run from `minScore` up to `maxScore`. */
export interface BandCount {
  kind: EdgeKind;
  method: string;
  version: string;
  /** Edges that the rule confirmed and those that it doubted differ at any score, so they are counted apart. */
  statusByRule: Review['statusByRule'];
  minScore: number;
  maxScore: number;
  edges: number;
  accepted: number;
  rejected: number;
}

type Counts = Map<string, BandCount>;

/** Per catalog: what was last asked for. */
const latest = new WeakMap<Catalog, { at: number; counts: Counts }>();

/** The bands that have an edge, in no set order. After a small change only the edges that it touched are read. */
export async function countBands(view: View): Promise<BandCount[]> {
  const earlier = latest.get(view.catalog);
  const touched = earlier && (await touchedBetween(view.graph, earlier.at, view.at));
  const counts: Counts = touched ? structuredClone(earlier.counts) : new Map();
  if (!touched) {
    for await (const edges of edgePages(view, { kinds: SCORED_KINDS })) await count(view, edges, 1, counts);
  } else if (touched.size > 0) {
    await count({ ...view, at: earlier.at }, await view.graph.getEdgesOf(earlier.at, [...touched]), -1, counts);
    await count(view, await view.graph.getEdgesOf(view.at, [...touched]), 1, counts);
  }
  latest.set(view.catalog, { at: view.at, counts });
  return [...counts.values()].filter(({ edges }) => edges > 0);
}

async function count({ graph, at }: View, edges: readonly SimilarityEdge[], by: 1 | -1, counts: Counts): Promise<void> {
  const reviewed = edges.flatMap(({ id, reviewed }) => (reviewed ? id : []));
  const reviews = new Map((await graph.getDocuments(at, REVIEW, reviewed)).map((review) => [review?.subject, review]));
  for (const edge of edges) {
    if (!SCORED_KINDS.includes(edge.kind)) continue;
    const empty = emptyBandOf(edge, reviews.get(edge.id));
    const band = valueFor(counts, JSON.stringify(empty), () => empty);
    band.edges += by;
    if (edge.reviewed) band[edge.status === 'CONFIRMED' ? 'accepted' : 'rejected'] += by;
  }
}

function emptyBandOf({ kind, method, version, status, score }: SimilarityEdge, review: Review | undefined): BandCount {
  const statusByRule = review?.statusByRule ?? (status === 'CONFIRMED' ? 'CONFIRMED' : 'PENDING');
  const step = Math.min(BANDS - 1, Math.floor(score * BANDS));
  const [minScore, maxScore] = [step / BANDS, (step + 1) / BANDS];
  return { kind, method, version, statusByRule, minScore, maxScore, edges: 0, accepted: 0, rejected: 0 };
}
