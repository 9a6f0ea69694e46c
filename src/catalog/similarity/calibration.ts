import { groupBy, valueFor } from '../../model/batches.js';
import type { EdgeKind, SimilarityEdge } from '../../model/edge.js';
import { UserError } from '../../model/errors.js';
import { compareText } from '../../model/order.js';
import { countOf } from '../../model/phrases.js';
import { REVIEW, type Review } from '../../model/review.js';
import type { Catalog } from '../core/catalog.js';
import { edgePages } from '../core/paging.js';
import { type ReadAt, type View, viewOf } from '../core/view.js';

const BANDS = 20;
const DEFAULT_TARGET = 0.95;
/** Standard deviations for a two-sided 95% interval. */
const Z = 1.96;

/** The share of reviewed edges that were accepted, with Wilson's 95% interval. */
export interface Precision {
  estimate: number;
  low: number;
  high: number;
}

/** The edges of one method whose scores run from `minScore` up to `maxScore`. */
export interface ScoreBand {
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
  /** Null until one of them is reviewed. */
  precision: Precision | null;
}

export interface Calibration {
  revision: number;
  targetPrecision: number;
  /** By kind, method, version and status, and then from the highest scores down. */
  bands: ScoreBand[];
  /** For a claim's `minCopyScore`. Null while the reviews support none. */
  suggestedMinCopyScore: number | null;
  /** What the suggestion rests on, or what it needs. */
  advice: string;
}

export interface CalibrationOptions {
  /** The precision wanted of the copies that bind without a review; 0.95 by default. */
  targetPrecision?: number;
}

/** How often reviewers have accepted edges, by score, and the lowest score at which a claim can trust the rule. */
export async function calibrate(catalog: Catalog, options: CalibrationOptions & ReadAt = {}): Promise<Calibration> {
  return calibrationAt(await viewOf(catalog, options.revision), options);
}

export async function calibrationAt(
  view: View,
  { targetPrecision = DEFAULT_TARGET }: CalibrationOptions = {},
): Promise<Calibration> {
  if (!(targetPrecision > 0 && targetPrecision < 1)) {
    throw new UserError(
      'INVALID_PRECISION',
      `The target precision is ${targetPrecision}.`,
      'Give a number above 0 and below 1.',
    );
  }
  const bands = await countBands(view);
  return { revision: view.at, targetPrecision, bands, ...suggest(bands, targetPrecision) };
}

async function countBands(view: View): Promise<ScoreBand[]> {
  const reviews = new Map((await view.graph.listDocuments(view.at, REVIEW)).map((review) => [review.subject, review]));
  const bands = new Map<string, ScoreBand>();
  for await (const edges of edgePages(view, { kinds: ['COPY', 'CONTAINS', 'RELATED'] })) {
    for (const edge of edges) {
      const empty = emptyBandOf(edge, edge.reviewed && reviews.get(edge.id));
      const band = valueFor(bands, JSON.stringify(empty), () => empty);
      band.edges++;
      if (edge.reviewed) band[edge.status === 'CONFIRMED' ? 'accepted' : 'rejected']++;
    }
  }
  const seriesOf = ({ kind, method, version, statusByRule }: ScoreBand): string =>
    JSON.stringify([kind, method, version, statusByRule]);
  return [...bands.values()]
    .map((band) => ({ ...band, precision: precisionOf(band.accepted, band.accepted + band.rejected) }))
    .sort((a, b) => compareText(seriesOf(a), seriesOf(b)) || b.minScore - a.minScore);
}

function emptyBandOf({ kind, method, version, status, score }: SimilarityEdge, review: Review | undefined): ScoreBand {
  const statusByRule = review?.statusByRule ?? (status === 'CONFIRMED' ? 'CONFIRMED' : 'PENDING');
  const step = Math.min(BANDS - 1, Math.floor(score * BANDS));
  const [minScore, maxScore] = [step / BANDS, (step + 1) / BANDS];
  return {
    kind,
    method,
    version,
    statusByRule,
    minScore,
    maxScore,
    edges: 0,
    accepted: 0,
    rejected: 0,
    precision: null,
  };
}

function precisionOf(accepted: number, reviewed: number): Precision | null {
  if (reviewed === 0) return null;
  const centre = (accepted + Z ** 2 / 2) / (reviewed + Z ** 2);
  const margin = (Z * Math.sqrt((accepted * (reviewed - accepted)) / reviewed + Z ** 2 / 4)) / (reviewed + Z ** 2);
  return { estimate: accepted / reviewed, low: Math.max(0, centre - margin), high: Math.min(1, centre + margin) };
}

/**
 * Goes down the scores of the copies that the rule confirmed, since `minCopyScore` affects no others. It stops at a
 * band that is unreviewed or falls short by itself, so that many good high scores cannot carry a bad low one.
 */
function suggest(bands: readonly ScoreBand[], target: number): Pick<Calibration, 'suggestedMinCopyScore' | 'advice'> {
  const trusted = bands.filter(({ kind, statusByRule }) => kind === 'COPY' && statusByRule === 'CONFIRMED');
  if (trusted.length === 0)
    return {
      suggestedMinCopyScore: null,
      advice: 'No copy was confirmed by rule, so there is no threshold to choose.',
    };
  const percent = (share: number): string => `${Math.floor(share * 1000) / 10}%`;
  let [accepted, reviewed] = [0, 0];
  let suggestion: ReturnType<typeof suggest> | undefined;
  let obstacle = 'there are too few reviews';
  for (const [minScore, alike] of [...groupBy(trusted, (band) => band.minScore)].sort(([a], [b]) => b - a)) {
    const short = alike.find(({ precision }) => !precision || precision.estimate < target);
    if (short) {
      const scored = `scoring ${minScore} to ${short.maxScore}`;
      obstacle = short.precision
        ? `only ${percent(short.precision.estimate)} of those ${scored} were accepted`
        : `none of those ${scored} has been reviewed`;
      break;
    }
    for (const band of alike)
      [accepted, reviewed] = [accepted + band.accepted, reviewed + band.accepted + band.rejected];
    const { low } = precisionOf(accepted, reviewed)!;
    if (low < target) continue;
    const advice = `From score ${minScore}, ${accepted} of ${countOf(reviewed, 'reviewed copy', 'reviewed copies')} confirmed by rule were accepted: a precision of ${percent(low)} or more.`;
    suggestion = { suggestedMinCopyScore: minScore, advice };
  }
  const needed = Math.ceil((Z ** 2 * target) / (1 - target));
  return (
    suggestion ?? {
      suggestedMinCopyScore: null,
      advice: `No score is shown to give ${percent(target)} precision among the copies confirmed by rule: ${obstacle}. It takes at least ${needed} accepted ones, from the highest scores down.`,
    }
  );
}
