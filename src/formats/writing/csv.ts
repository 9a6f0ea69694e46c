import { attributeOf, hasFile } from '../../model/asset.js';
import { isFold } from '../../model/partition.js';
import { fieldSpelt } from '../fields/field-names.js';
import type { Item, Job } from './job.js';
import { UniquePaths } from './names.js';

export const CSV_FILE = 'assets.csv';

const ROWS_AT_ONCE = 10_000;

/** What a spreadsheet would run, even after blanks. A plain negative number is safe, and must stay a number. */
const FORMULA = /^(?!-\d+(\.\d+)?(e[+-]?\d+)?$)(\s*[=+\-@＝＋－＠]|[\t\r])/i;

/** The cell's text as the CSV holds it: an apostrophe keeps a would-be formula text. */
export function asCsvText(cell: string): string {
  return FORMULA.test(cell) ? `'${cell}` : cell;
}

/** One value as it is. Several, or one that could be taken for several, as a JSON list. */
function listCell(values: readonly string[]): string {
  return values.length > 1 || /^\[|[|;]/.test(values[0] ?? '') ? JSON.stringify(values) : (values[0] ?? '');
}

type Column = [name: string, cell: (item: Item, path: string) => string | undefined];

const COLUMNS: Column[] = [
  ['id', ({ asset }) => asset.id],
  ['path', (_, path) => path],
  ['label', ({ asset }) => listCell(asset.labels ?? [])],
  ['split', ({ partition }) => partition],
  ['group', ({ group }) => group],
  ['sha256', ({ asset }) => asset.sha256],
];

const FOLD_COLUMN: Column = ['fold', ({ partition }) => (isFold(partition) ? partition.slice('fold'.length) : '-1')];

/**
 * Writes one row for each placed asset, with a `group` column for scikit-learn's group splitters and, in a split
 * with folds, a `fold` column for its `PredefinedSplit`.
 * @returns the names of the columns.
 */
export async function writeCsv(job: Job): Promise<string[]> {
  const { default: Papa } = await import('papaparse');
  const columns = [...COLUMNS, ...(job.partitions.some(isFold) ? [FOLD_COLUMN] : []), ...furtherColumns(job.items)];
  const file = job.target.open(CSV_FILE);
  let rows = [columns.map(([name]) => asCsvText(name))];
  const flush = (): void => {
    if (rows.length > 0) file.write(`${Papa.unparse(rows, { newline: '\n' })}\n`);
    rows = [];
  };
  const paths = new UniquePaths();
  const add = (item: Item, path: string): void => {
    if (rows.push(columns.map(([, cell]) => asCsvText(cell(item, path) ?? ''))) >= ROWS_AT_ONCE) flush();
  };
  await job.each(job.items, (item) => {
    const { asset, partition } = item;
    if (asset.unlisted) return job.setAside(item);
    job.keepsLabelsOnly(item);
    if (!hasFile(asset)) return add(item, asset.path ?? '');
    const wanted = paths.claim(`files/${job.folderOf(partition)}/${job.nameOf(item)}`, asset.id);
    return job.place(item, wanted).then((path) => add(item, path));
  });
  flush();
  file.close();
  return columns.map(([name]) => name);
}

const OPTIONAL_FACTS = [
  ['captured_at', 'capturedAt'],
  ['labelled_at', 'labelledAt'],
  ['license', 'license'],
  ['consent', 'consent'],
] as const;

/** The keys, facts and attributes that any asset has. An attribute named like one of our columns gives way. */
function furtherColumns(items: readonly Item[]): Column[] {
  const facts = OPTIONAL_FACTS.filter(([, fact]) => items.some(({ asset }) => asset[fact] !== undefined));
  const names = new Set<string>();
  for (const { asset } of items) for (const name in asset.attributes) names.add(name);
  const kinds = new Set<string>();
  for (const item of items) for (const kind of item.keys().keys()) kinds.add(kind);
  const taken = new Set([...[...COLUMNS, FOLD_COLUMN, ...OPTIONAL_FACTS].map(([name]) => name), ...kinds]);
  return [
    ...[...kinds]
      .sort()
      .map(
        (kind): Column => [
          fieldSpelt(kind)?.field === kind ? kind : `entity:${kind}`,
          (item) => listCell(item.keys().get(kind) ?? []),
        ],
      ),
    ...facts.map(([name, fact]): Column => [name, ({ asset }) => asset[fact]]),
    ...[...names].sort().map((name): Column => {
      const cell = ({ asset }: Item): string | undefined => attributeOf(asset, name);
      return [taken.has(name.toLowerCase()) ? `original_${name}` : name, cell];
    }),
  ];
}
