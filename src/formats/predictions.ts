import { UserError } from '../model/errors.js';
import type { Prediction } from '../model/score.js';
import { BadRows } from './bad-rows.js';
import { parseLabels, unshield } from './fields/cells.js';
import { fieldSpelt, spellingKey } from './fields/field-names.js';
import { findColumn } from './fields/map-columns.js';
import { readTable } from './table/read-table.js';
import type { Table } from './table/table.js';

/** Columns of a predictions file, by name. Those left out are known by their usual spellings. */
export interface PredictionColumns {
  id?: string;
  prediction?: string;
  label?: string;
  /** Per-asset measures to average. */
  metrics?: readonly string[];
}

const PREDICTION_NAMES =
  'prediction pred predicted predicted_label predicted_class pred_label pred_class y_pred predictions';
const TRUTH_NAMES = 'true_label true_class y_true truth ground_truth actual gt';
const ASSET_NAMES = 'asset image img name';

const NUMBER = /^[+-]?(\d+([.,]\d*)?|[.,]\d+)(e[+-]?\d+)?$/i;
const TRUTH_VALUES = new Map(Object.entries({ true: 1, false: 0 }));

/** Reads a table of predictions, each with its line. */
export async function readPredictions(
  file: string,
  given: PredictionColumns = {},
): Promise<(Prediction & { line: number })[]> {
  const { metrics = [], ...named } = given;
  const expected = [...Object.values(named).filter(Boolean), ...metrics, ...PREDICTION_NAMES.split(' ')];
  const table = await readTable(file, expected);
  const columns = chooseColumns(table, given);
  const bad = new BadRows(file);
  const predictions: (Prediction & { line: number })[] = [];
  for await (const rows of table.rows(bad)) {
    for (const { line, cells } of rows) {
      const labelsAt = (column: number): string[] | undefined =>
        column < 0 ? undefined : parseLabels(unshield(cells[column]!), false);
      const values = columns.metrics.map((column, i): [string, number] => {
        const cell = cells[column]!;
        const value = NUMBER.test(cell) ? Number(cell.replace(',', '.')) : TRUTH_VALUES.get(cell.toLowerCase());
        if (value === undefined) bad.add(line, `${metrics[i]} is "${cell}"`, 'Give a number in every row.');
        return [metrics[i]!, value!];
      });
      predictions.push({
        line,
        id: unshield(cells[columns.id]!),
        prediction: labelsAt(columns.prediction),
        label: labelsAt(columns.label),
        metrics: Object.fromEntries(values),
      });
    }
  }
  bad.throwIfAny();
  return predictions;
}

function chooseColumns(
  table: Table,
  given: PredictionColumns,
): { id: number; prediction: number; label: number; metrics: number[] } {
  const keys = table.columns.map(spellingKey);
  const usual = (names: string): number[] => names.split(' ').map((name) => keys.indexOf(spellingKey(name)));
  const asField = (field: string): number => table.columns.findIndex((name) => fieldSpelt(name)?.field === field);
  const choose = (name: string | undefined, candidates: number[]): number =>
    name === undefined ? (candidates.find((index) => index >= 0) ?? -1) : findColumn(table, name);
  const metrics = (given.metrics ?? []).map((name) => findColumn(table, name));
  const id = choose(given.id, [asField('id'), asField('path'), ...usual(ASSET_NAMES)]);
  const prediction = choose(given.prediction, usual(PREDICTION_NAMES));
  const truths = [...usual(TRUTH_NAMES), asField('label')].filter((index) => index !== prediction);
  if (id < 0) throw missingColumn(table, 'names the asset', '--id COLUMN');
  // A lone `label` column may be the truth as well as the prediction, and a wrong guess would score 100%.
  if (prediction < 0 && metrics.length === 0) {
    throw missingColumn(
      table,
      'is plainly the prediction',
      '--prediction COLUMN, or a per-asset measure with --metric COLUMN',
    );
  }
  return { id, prediction, label: choose(given.label, truths), metrics };
}

function missingColumn({ file, columns }: Table, role: string, flags: string): UserError {
  return new UserError(
    'UNKNOWN_COLUMN',
    `No column of ${file} ${role}. Its columns are: ${columns.join(', ')}.`,
    `Name it with ${flags}.`,
  );
}
