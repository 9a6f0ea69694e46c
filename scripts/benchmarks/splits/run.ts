// The optimiser beside scikit-learn's grouped splitters. See docs/benchmarks/splits.md.
import { execFileSync } from 'node:child_process';
import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { parseArgs } from 'node:util';
import { formatCount } from '../../../src/model/phrases.js';
import { optimise } from '../../../src/splitting/optimiser/optimise.js';
import { printHeading, printRow } from '../markdown-table.js';
import { describeMachine } from '../measure.js';
import { pythonWith } from '../python.js';
import {
  errorsOf,
  type GroupedTable,
  generateTable,
  labelErrorFloor,
  problemOf,
  readGroupedTable,
} from './grouped-table.js';

const RATIOS = [0.8, 0.1, 0.1];
const FOLDS = [0.2, 0.2, 0.2, 0.2, 0.2];
const KINDS = {
  'small groups': { smallestGroup: 2, purity: 0.7 },
  'large pure groups': { smallestGroup: 12, purity: 1 },
  'large mixed groups': { smallestGroup: 12, purity: 0.7 },
};

interface Run {
  seconds: number;
  partitionOf: ArrayLike<number>;
}

const { values: options } = parseArgs({
  options: {
    assets: { type: 'string', default: '10000,100000' },
    seeds: { type: 'string', default: '5' },
    table: { type: 'string', multiple: true, default: [] },
  },
});
const seeds = Number(options.seeds);
const sizes = options.assets.split(',').filter(Boolean).map(Number);
const realTables = options.table.map((text) => text.split(','));
if (
  ![seeds, ...sizes].every((count) => Number.isInteger(count) && count > 0) ||
  realTables.some(({ length }) => length !== 3)
) {
  throw new Error('Usage: [--assets N,N] [--seeds N] [--table FILE,GROUP_COLUMN,LABEL_COLUMN]...');
}

function ours(table: GroupedTable, shares: readonly number[]): Run[] {
  return Array.from({ length: seeds }, (_, seed) => {
    const started = performance.now();
    const partitionOf = optimise(problemOf(table, shares), seed);
    return { seconds: (performance.now() - started) / 1000, partitionOf };
  });
}

function peers(table: GroupedTable): Record<'merged' | 'shuffled' | 'folds', Run[]> & { version: string } {
  const python = pythonWith('catalog-peer', ['pandas', 'networkx', 'scikit-learn']);
  const scratch = mkdtempSync(join(tmpdir(), 'unseen-benchmark-'));
  try {
    writeFileSync(join(scratch, 'table.json'), JSON.stringify(table));
    const script = fileURLToPath(new URL('peer.py', import.meta.url));
    return JSON.parse(
      execFileSync(python, [script, join(scratch, 'table.json'), String(seeds)], { maxBuffer: 2 ** 30 }).toString(),
    );
  } finally {
    rmSync(scratch, { recursive: true, force: true });
  }
}

/** Label error and missing classes are means over the seeds, size error is the worst, and time is the median. */
function printRuns(table: GroupedTable, splitter: string, shares: readonly number[], runs: readonly Run[]): void {
  const errors = runs.map(({ partitionOf }) => errorsOf(table, shares, partitionOf));
  const mean = (values: number[]): number => values.reduce((sum, value) => sum + value) / values.length;
  const cells = [
    table.name,
    shares === RATIOS ? '80/10/10' : '5 folds',
    splitter,
    mean(errors.map(({ label }) => label)).toFixed(3),
    splitter === 'Unseen' ? labelErrorFloor(table, shares).toFixed(3) : '',
    Math.max(...errors.map(({ size }) => size)).toFixed(2),
    mean(errors.map(({ missing }) => missing)).toFixed(1),
    (1000 * runs.map(({ seconds }) => seconds).sort((a, b) => a - b)[runs.length >> 1]!).toFixed(1),
  ];
  printRow(cells);
}

const tables = [
  ...(await Promise.all(realTables.map(([file, group, label]) => readGroupedTable(file!, group!, label!)))),
  ...sizes.flatMap((assets) =>
    Object.entries(KINDS).map(([name, kind]) => generateTable(`${formatCount(assets)}, ${name}`, assets, kind)),
  ),
];
printHeading(['Table', 'Split', 'Splitter', 'Label error', 'Floor', 'Size error', 'Missing classes', 'ms']);
let version = '';
for (const table of tables) {
  const theirs = peers(table);
  version = theirs.version;
  printRuns(table, 'Unseen', RATIOS, ours(table, RATIOS));
  printRuns(table, 'StratifiedGroupKFold', RATIOS, theirs.merged);
  printRuns(table, 'GroupShuffleSplit', RATIOS, theirs.shuffled);
  printRuns(table, 'Unseen', FOLDS, ours(table, FOLDS));
  printRuns(table, 'StratifiedGroupKFold', FOLDS, theirs.folds);
}
console.log(`\nscikit-learn ${version}, on ${describeMachine()}`);
