import type { NodeNo } from '../../model/asset.js';
import { groupBy } from '../../model/batches.js';
import { listProblems, UserError } from '../../model/errors.js';
import { compareText, sortedDistinct } from '../../model/order.js';
import { countOf, listOf } from '../../model/phrases.js';
import type { Prediction } from '../../model/score.js';
import type { Boundary, Evaluation } from '../boundary.js';
import { labelCountsOf } from '../labels.js';
import { CLASSIFICATION_METRICS } from './confusion.js';
import type { Outcome } from './leak-cost.js';
import { seenTest } from './seen.js';

export interface Outcomes {
  /** By partition and then oldest first, whatever order the predictions came in. */
  outcomes: (Outcome & { asset: NodeNo })[];
  hasClasses: boolean;
  measures: string[];
  warnings: string[];
}

/** Prepares to read a set of labels as one class, each spelt as in the catalog where only its case or width differs. */
function classReader(boundary: Boundary): (labels: string | readonly string[] | undefined) => string {
  const fold = (label: string): string => label.normalize('NFKC').toLowerCase();
  const spellings = groupBy(labelCountsOf(boundary), ({ label }) => fold(label));
  const spelt = (label: string): string => {
    const known = spellings.get(fold(label));
    return known?.length === 1 ? known[0]!.label : label;
  };
  return (labels = []) => [labels].flat().map(spelt).sort(compareText).join('|');
}

/** Sets each prediction beside the truth, and marks it leaked or clean. */
export function outcomesOf(
  boundary: Boundary,
  evaluations: readonly Evaluation[],
  predictions: ReadonlyMap<NodeNo, Prediction>,
): Outcomes {
  const rows = [...predictions.values()];
  const hasClasses = rows.some(({ prediction }) => prediction !== undefined);
  const measures = [...new Set(rows.flatMap(({ metrics }) => Object.keys(metrics ?? {})))];
  if (!hasClasses && measures.length === 0) throw refusal('The predictions hold no label and no measure.');
  const clash = measures.find((name) => hasClasses && CLASSIFICATION_METRICS.some((metric) => metric === name));
  if (clash) throw refusal(`A measure cannot be called "${clash}", which is computed from the labels.`);

  const classOf = classReader(boundary);
  const outcomes = new Map<NodeNo, Outcome & { asset: NodeNo }>();
  const problems: string[] = [];
  let doubtful = 0;
  for (const evaluation of evaluations) {
    const isSeen = seenTest(boundary, evaluation, boundary.containments);
    const mayBeSeen = seenTest(boundary, evaluation, boundary.pendingCopies);
    for (const asset of evaluation.assets) {
      const row = predictions.get(asset);
      if (!row) continue;
      const { id, labels } = boundary.asset(asset);
      const values = measures.map((name) => row.metrics?.[name] as number);
      const classes = hasClasses
        ? { actual: classOf(row.label) || classOf(labels), predicted: classOf(row.prediction) }
        : {};
      if (classes.actual === '') problems.push(`${id} has no true label`);
      if (!values.every(Number.isFinite)) problems.push(`${id} lacks a number for ${listOf(measures)}`);
      const isLeaked = isSeen(asset) || outcomes.get(asset)?.isLeaked === true;
      if (!isLeaked && mayBeSeen(asset)) doubtful++;
      outcomes.set(asset, { asset, group: boundary.rootOf[asset]!, isLeaked, values, ...classes });
    }
  }
  if (problems.length > 0) throw refusal(listProblems('Some predictions cannot be scored:', problems));

  const warnings = hasClasses ? checkLabels(boundary, [...outcomes.values()]) : [];
  if (doubtful > 0)
    warnings.push(`Counted as clean: ${countOf(doubtful, 'asset')} with a possible copy that awaits review.`);
  return { outcomes: [...outcomes.values()], hasClasses, measures, warnings };
}

/** Class numbers against class names would score 0 without a word. */
function checkLabels(boundary: Boundary, outcomes: readonly Outcome[]): string[] {
  const partsOf = (side: 'actual' | 'predicted'): string[] =>
    [...new Set(outcomes.map((outcome) => outcome[side]!))].flatMap((each) => each.split('|'));
  const known = new Set([...partsOf('actual'), ...labelCountsOf(boundary).map(({ label }) => label)]);
  const predicted = sortedDistinct(partsOf('predicted'));
  const strange = predicted.filter((label) => !known.has(label)).map((label) => `"${label}"`);
  if (strange.length < predicted.length) {
    return strange.length === 0 ? [] : [`Counted as wrong, since no asset has such a label: ${listOf(strange)}.`];
  }
  throw new UserError(
    'BAD_PREDICTIONS',
    `No predicted label (${listOf(strange)}) is a true one (${listOf([...known].sort(compareText))}).`,
    'Predict labels as the dataset spells them, or add a column of true labels in the same spelling.',
  );
}

function refusal(message: string): UserError {
  return new UserError(
    'BAD_PREDICTIONS',
    message,
    'Give each asset a prediction and a true label, or the same measures.',
  );
}
