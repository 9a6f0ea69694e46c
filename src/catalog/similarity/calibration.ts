import { groupBy } from '../../model/batches.js';
import { UserError } from '../../model/errors.js';
import { compareText } from '../../model/order.js';
import { countOf } from '../../model/phrases.js';
import type { Catalog } from '../core/catalog.js';
import { type ReadAt, type View, viewOf } from '../core/view.js';
import { type BandCount, countBands } from './score-bands.js';

const DEFAULT_TARGET = 0.95;
/** Standard deviations for a two-sided 95% interval. */
const Z = 1.96;

/** The share of reviewed edges that were accepted, with Wilson's 95% interval. */
export interface Precision {
  estimate: number;
  low: number;
  high: number;
}

/** A band with the verdicts on it so far. */
export interface ScoreBand extends BandCount {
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
  const bands = await scoreBands(view);
  return { revision: view.at, targetPrecision, bands, ...suggest(bands, targetPrecision) };
}

async function scoreBands(view: View): Promise<ScoreBand[]> {
  const seriesOf = ({ kind, method, version, statusByRule }: ScoreBand): string =>
    JSON.stringify([kind, method, version, statusByRule]);
  return (await countBands(view))
    .map((band) => ({ ...band, precision: precisionOf(band.accepted, band.accepted + band.rejected) }))
    .sort((a, b) => compareText(seriesOf(a), seriesOf(b)) || b.minScore - a.minScore);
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
