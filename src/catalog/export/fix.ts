import { isTableFile } from '../../formats/table/read-table.js';
import { hasFile } from '../../model/asset.js';
import type { Audit } from '../../model/audit.js';
import { COLLECTION } from '../../model/collection.js';
import { sumOf } from '../../model/counting.js';
import { UserError } from '../../model/errors.js';
import { listOf } from '../../model/phrases.js';
import type { PartitionSummary } from '../../model/split.js';
import type { KeptSide } from '../../model/split-settings.js';
import { countLabels } from '../../splitting/label-counts.js';
import { type AuditPathOptions, auditPath, auditSplit } from '../audit/audit.js';
import type { Catalog } from '../core/catalog.js';
import { viewOf } from '../core/view.js';
import { loadSplitContents } from '../splits/contents.js';
import { createSplit, type SplitResult } from '../splits/create-split.js';
import { splitVersionsAt } from '../splits/read-splits.js';
import type { SplitOptions } from '../splits/split-options.js';
import {
  checkFormat,
  EXPORT_FORMATS,
  type ExportFormat,
  type ExportOptions,
  type ExportResult,
  exportSplit,
} from './export-split.js';
import { checkOut } from './staging.js';
import { withTriedRemedy } from './tried-remedy.js';

export interface FixOptions extends Omit<AuditPathOptions, 'scan' | 'verdictOnly'>, Pick<ExportOptions, 'out'> {
  /** The side that a repair leaves whole; `test` by default. */
  keep?: KeptSide;
  /** Makes a fresh split in the dataset's proportions, in place of a repair. */
  resplit?: boolean;
  seed?: number;
  /** By default the dataset's own. */
  format?: ExportFormat;
  /** The arguments of the `unseen` command being run, to which a remedy adds its own. */
  commandArgs?: readonly string[];
}

export interface FixResult extends Omit<SplitResult, 'revision'> {
  /** Of the dataset as it was. */
  auditBefore: Audit;
  /** Of the split that was written. */
  auditAfter: Audit;
  export: ExportResult;
}

/** For the formats that are read and not written under their own name. */
const NEAREST_FORMATS = new Map<string, ExportFormat>([['roboflow-boxes', 'coco']]);
/** These give a trainer a row whether or not its file was found. */
const LISTING_FORMATS = new Set<ExportFormat>(['csv', 'croissant', 'manifest']);

/**
 * Audits a dataset, repairs its split, and writes the result in the same format. The split stays in the catalog as a
 * draft named `COLLECTION-fixed`. Where no repair exists, the refusal names a command that has been tried and works.
 */
export async function fix(catalog: Catalog, path: string, options: FixOptions): Promise<FixResult> {
  const { out, claim, onProgress, signal } = options;
  checkOut(out, [path]);
  if (options.format) checkFormat(options.format);
  if (!options.resplit && options.seed !== undefined) {
    throw new UserError('USAGE', 'A repair keeps the partitions that it finds.', 'Add --resplit to use --seed.');
  }
  const auditBefore = await auditPath(catalog, path, { ...options, verdictOnly: true });
  const collection = auditBefore.split.name;
  const { before, format, unreadable, hasUnchecked, hasMissing } = await survey(catalog, collection);
  const common = {
    claim,
    onProgress,
    signal,
    collections: [collection],
    exclude: unreadable.length > 0 ? unreadable : undefined,
  };
  const fresh = { ...common, seed: options.seed, ratios: proportionsOf(before.partitions) };
  const repair = (keep?: KeptSide): SplitOptions => ({ ...common, strategy: 'repair', from: collection, keep });

  const name = await freeName(catalog, `${collection}-fixed`);
  const { revision: _, ...made } = await createSplit(
    catalog,
    name,
    options.resplit ? fresh : repair(options.keep),
  ).catch(async (error) => {
    if (!(error instanceof UserError && error.code === 'REPAIR_IMPOSSIBLE')) throw error;
    const other = options.keep === 'train' ? 'test' : 'train';
    const ways = [
      { purpose: `Keep ${other} instead`, args: ['--keep', other], options: repair(other) },
      { purpose: 'Make a fresh split of whole groups', args: ['--resplit'], options: fresh },
    ];
    const leaks = auditBefore.findings.filter(({ severity, check }) => severity === 'leak' && check !== 'shared-group');
    const facts = [auditBefore.headline, ...leaks.map(({ summary }) => summary), error.message];
    const explained = new UserError(error.code, facts.join('\n'), error.remedy);
    throw await withTriedRemedy(catalog, explained, ways, options.commandArgs ?? ['fix', path, '--out', out]);
  });

  // What the source could not show is not in the copy, unless it was copied unseen or its row is still listed.
  const tables = auditBefore.skipped.filter((each) => isTableFile(each.path));
  const isListed = hasMissing || tables.some(({ unread }) => unread);
  const keepsUnread = hasUnchecked || (isListed && LISTING_FORMATS.has(options.format ?? format));
  const allow = [...(options.allow ?? []), ...(keepsUnread ? [] : ['unread'])];
  const auditAfter = await auditSplit(catalog, name, { ...options, allow, verdictOnly: true, checkFiles: false });
  const written = await exportSplit(catalog, name, { out, format: options.format ?? format, onProgress, signal });
  const left = tables.flatMap((each) => (each.unread ? [] : each.path));
  if (left.length > 0)
    written.warnings.push(`The copy lacks ${listOf(left)}, whose rows describe the dataset as it was.`);
  return { ...made, before, auditBefore, auditAfter, export: written };
}

interface Survey {
  before: NonNullable<SplitResult['before']>;
  format: ExportFormat;
  /** The IDs of damaged files, which a clean copy leaves out. */
  unreadable: string[];
  hasUnchecked: boolean;
  /** Whether a row names a file that was not found. */
  hasMissing: boolean;
}

async function survey(catalog: Catalog, collection: string): Promise<Survey> {
  const { split, view, snapshot, entries } = await loadSplitContents(catalog, collection);
  const { format } = (await view.graph.getDocuments(view.at, COLLECTION, [collection]))[0]!;
  const placements = entries.flatMap(({ asset, partition, alsoIn = [] }) =>
    [partition, ...alsoIn].map((each) => ({ asset: asset.no, partition: each })),
  );
  const assets = snapshot.assets.filter((asset) => asset?.collection === collection && !asset.absent);
  const names = split.partitions.map(({ name }) => name);
  return {
    before: { partitions: split.partitions, labels: countLabels(snapshot.assets, placements, names) },
    format: EXPORT_FORMATS.find((each) => each === format) ?? NEAREST_FORMATS.get(format) ?? 'csv',
    unreadable: assets.flatMap((asset) => (asset!.scan?.outcome === 'UNREADABLE' ? asset!.id : [])),
    hasUnchecked: assets.some((asset) => asset!.scan?.outcome === 'UNCHECKED'),
    hasMissing: assets.some((asset) => asset!.path !== undefined && !hasFile(asset!)),
  };
}

function proportionsOf(partitions: readonly PartitionSummary[]): Record<string, number> {
  const total = sumOf(partitions, ({ assets }) => assets);
  return Object.fromEntries(partitions.map(({ name, assets }) => [name, assets / total]));
}

/** The name, with a number if a split that must last has it. */
async function freeName(catalog: Catalog, wanted: string): Promise<string> {
  const view = await viewOf(catalog);
  for (let attempt = 1; ; attempt++) {
    const name = attempt === 1 ? wanted : `${wanted}-${attempt}`;
    if ((await splitVersionsAt(view, name)).every(({ state }) => state === 'DRAFT')) return name;
  }
}
