import type { Boundary, Evaluation } from '../../auditing/boundary.js';
import { attributeFacet, entityFacet } from '../../auditing/facets.js';
import { keyKinds } from '../../auditing/fields.js';
import { CLASSIFICATION_METRICS } from '../../auditing/scoring/confusion.js';
import { leakCost, type Scoring } from '../../auditing/scoring/leak-cost.js';
import { type Outcomes, outcomesOf } from '../../auditing/scoring/outcomes.js';
import type { PredictionColumns } from '../../formats/predictions.js';
import type { NodeNo } from '../../model/asset.js';
import { groupBy } from '../../model/batches.js';
import { UserError } from '../../model/errors.js';
import { compareText } from '../../model/order.js';
import { countOf, formatCount, listOf } from '../../model/phrases.js';
import type { Prediction, Score, SliceScore } from '../../model/score.js';
import type { Split } from '../../model/split.js';
import type { Catalog } from '../core/catalog.js';
import type { PredictionSet } from './match-predictions.js';
import { type BoundaryOptions, openBoundary } from './open-boundary.js';
import { partitionOf } from './partition-of.js';

export interface ScoreOptions extends BoundaryOptions {
  /** Scored together. By default `test` if it has predictions, or else every evaluation partition that has. */
  partitions?: readonly string[];
  /** Also score each value of these: `class`, a kind of entity, or an attribute. */
  by?: readonly string[];
  /** 1,000 by default; 0 gives no intervals. */
  resamples?: number;
  seed?: number;
}

const RESAMPLES = 1_000;
const MOST_RESAMPLES = 100_000;
const MOST_SLICES = 25_000;

/** Scores a model's predictions on all, leaked and clean evaluation assets of a split. */
export function score(
  catalog: Catalog,
  splitName: string,
  predictions: readonly Prediction[],
  options: ScoreOptions = {},
): Promise<Score> {
  return scoreSet(catalog, splitName, { source: 'The list of predictions', rows: predictions }, options);
}

/** As `score`, with the predictions read from a table. */
export async function scoreFile(
  catalog: Catalog,
  splitName: string,
  file: string,
  options: ScoreOptions & { columns?: PredictionColumns } = {},
): Promise<Score> {
  const rows = await (await import('../../formats/predictions.js')).readPredictions(file, options.columns);
  return scoreSet(catalog, splitName, { source: file, rows }, options);
}

async function scoreSet(catalog: Catalog, name: string, set: PredictionSet, options: ScoreOptions): Promise<Score> {
  const { resamples = RESAMPLES, seed = 0, by = [] } = options;
  if (!Number.isInteger(resamples) || resamples < 0 || resamples > MOST_RESAMPLES) {
    throw refusal(`Cannot draw ${resamples} resamples.`, `Give a whole number up to ${formatCount(MOST_RESAMPLES)}.`);
  }
  const { split, boundary } = await openBoundary(catalog, name, { ...options, checkFiles: false });
  const candidates = candidatesOf(boundary, split, options.partitions ?? []);
  const predictions = (await import('./match-predictions.js')).matchPredictions(boundary, candidates, set);
  const predicted = candidates.filter(({ assets }) => assets.some((asset) => predictions.has(asset)));
  if (predicted.length === 0) {
    const names = listOf(candidates.map((each) => each.name));
    throw refusal(`${set.source} has no prediction for ${names}.`, 'Give predictions for evaluation assets.');
  }
  const test = predicted.find((each) => each.name === 'test');
  const evaluations = options.partitions?.length ? candidates : test ? [test] : predicted;

  const scored = outcomesOf(boundary, evaluations, predictions);
  const { outcomes, hasClasses, measures, warnings } = scored;
  const scoring = { metrics: hasClasses ? CLASSIFICATION_METRICS : [], measures, resamples, seed };
  const partitions = evaluations.map((each) => each.name);
  const unscored = new Set(evaluations.flatMap(({ assets }) => [...assets])).size - outcomes.length;
  if (unscored > 0)
    warnings.push(`Left out for want of a prediction: ${countOf(unscored, 'asset')} of ${listOf(partitions)}.`);
  return {
    split: { name: split.name, version: split.version },
    claim: boundary.claim.name,
    revision: boundary.snapshot.revision,
    partitions,
    ...leakCost(outcomes, scoring),
    slices: [...new Set(by)].flatMap((field) => slicesOf(boundary, scored, scoring, field)),
    resamples,
    seed,
    unscored,
    ignored: predictions.size - outcomes.length,
    warnings,
  };
}

function candidatesOf({ evaluations }: Boundary, split: Split, asked: readonly string[]): Evaluation[] {
  const names = asked.map((name) => partitionOf(split, name));
  const stray = names.find((name) => !evaluations.some((each) => each.name === name));
  if (stray !== undefined) {
    throw refusal(`Nothing is evaluated on ${stray}.`, `Choose from ${listOf(evaluations.map(({ name }) => name))}.`);
  }
  return evaluations.filter(({ name }) => names.length === 0 || names.includes(name));
}

function slicesOf(boundary: Boundary, { outcomes }: Outcomes, scoring: Scoring, by: string): SliceScore[] {
  const isClass = by === 'class' || by === 'label';
  const read = isClass ? (asset: NodeNo) => boundary.asset(asset).labels?.join('|') : readerOf(boundary, by);
  const slices = groupBy(outcomes, ({ asset, actual }) => (isClass ? actual : undefined) ?? read(asset) ?? null);
  if (slices.size > MOST_SLICES) {
    throw refusal(
      `${by} has ${formatCount(slices.size)} values.`,
      `Choose a field with up to ${formatCount(MOST_SLICES)}.`,
    );
  }
  // Within one true class the accuracy is its recall, and the other metrics mean nothing.
  const metrics = isClass ? scoring.metrics.slice(0, 1) : scoring.metrics;
  return [...slices]
    .sort(([a], [b]) => compareText(a ?? '', b ?? ''))
    .map(([value, own]) => ({ by, value, ...leakCost(own, { ...scoring, metrics }) }));
}

function readerOf(boundary: Boundary, field: string): (asset: NodeNo) => string | undefined {
  if (keyKinds(boundary).includes(field)) return entityFacet(boundary, field).read;
  const { read } = attributeFacet(boundary, field);
  if (boundary.placed.some((asset) => read(asset) !== undefined)) return read;
  throw new UserError(
    'UNKNOWN_FIELD',
    `No asset has an attribute named "${field}".`,
    `Score by class, by an attribute, or by ${listOf(keyKinds(boundary), 20)}.`,
  );
}

function refusal(message: string, remedy: string): UserError {
  return new UserError('CANNOT_SCORE', message, remedy);
}
