// The work that a server hands to another process. Arguments and results are plain data.
import type { Writable } from 'node:stream';
import { pipeline } from 'node:stream/promises';
import type { NodeNo } from '../../model/asset.js';
import type { Claim } from '../../model/claim.js';
import type { JobResult } from '../../model/job.js';
import { countOf, formatCount, listOf } from '../../model/phrases.js';
import type { JobOptions } from '../../model/progress.js';
import { splitId } from '../../model/split.js';
import { type AuditOptions, auditSplit } from '../audit/audit.js';
import { datasetCard } from '../audit/card.js';
import { score } from '../audit/score.js';
import { type GroupShape, shapesOf } from '../browsing/group-shape.js';
import { splitFile } from '../browsing/split-files.js';
import type { Catalog } from '../core/catalog.js';
import { viewOf } from '../core/view.js';
import { forget } from '../forget/forget.js';
import { membershipAt } from '../grouping/membership.js';
import { ingest } from '../ingest/ingest.js';
import type { IngestOptions } from '../ingest/plan-ingest.js';
import { putAssets } from '../ingest/put-assets.js';
import { scan } from '../scan/scan.js';
import { putVectors } from '../similarity/supply-vectors.js';
import { createSplit } from '../splits/create-split.js';
import { diffSplits } from '../splits/diff-splits.js';
import { type FreezeOptions, freezeSplit } from '../splits/freeze-split.js';
import type { SplitOptions } from '../splits/split-options.js';

/** What a task works with. */
export interface Workplace {
  catalog: Catalog;
  job: JobOptions;
  /** Takes a download, which may be too large to pass back whole. */
  output: Writable;
}

export type Tasks = typeof TASKS;
export type TaskArgs<Name extends keyof Tasks> = Tasks[Name] extends (_: Workplace, ...args: infer Args) => unknown
  ? Args
  : never;
export type TaskResult<Name extends keyof Tasks> = Awaited<ReturnType<Tasks[Name]>>;

/** A task with its arguments. */
export type Call<Name extends keyof Tasks = keyof Tasks> = { [Each in Name]: [Each, ...TaskArgs<Each>] }[Name];

const TASKS = {
  // Queries call these with a revision, at which nothing is scanned or written.
  auditSplit: withCatalog(auditSplit),
  datasetCard: withCatalog(datasetCard),
  diffSplits: withCatalog(diffSplits),
  score: withCatalog(score),
  previewSplit: ({ catalog }: Workplace, options: SplitOptions) =>
    createSplit(catalog, 'preview', { ...options, dryRun: true, scan: false }),

  forget: withCatalog(forget),
  putAssets: withCatalog(putAssets),
  putVectors: withCatalog(putVectors),
  createSplit: ({ catalog, job }: Workplace, name: string, options: SplitOptions) =>
    createSplit(catalog, name, { ...options, ...job }),
  freezeSplit: ({ catalog, job }: Workplace, name: string, options: FreezeOptions) =>
    freezeSplit(catalog, name, { ...options, ...job }),
  async group({ catalog }: Workplace, claim: Claim, revision: number): Promise<void> {
    await membershipAt(await viewOf(catalog, revision), claim);
  },
  async groupShape({ catalog }: Workplace, claim: Claim, root: NodeNo, revision: number): Promise<GroupShape> {
    return (await shapesOf(await viewOf(catalog, revision), claim, [root]))[0]!;
  },
  async download({ catalog, output }: Workplace, split: string, file: string, revision: number): Promise<void> {
    await pipeline(splitFile(catalog, split, file, revision), output, { end: false });
  },

  async ingestJob({ catalog, job }: Workplace, path: string, options: IngestOptions): Promise<JobResult> {
    const result = await ingest(catalog, path, { ...options, ...job });
    const { collection, assets, added, changed, missing, skipped, revision } = result;
    const counts = countsIn({ new: added, changed, missing, skipped: skipped.length }) || 'nothing new';
    return { summary: `Ingested ${countOf(assets, 'asset')} into "${collection}": ${counts}.`, revision };
  },
  async scanJob({ catalog, job }: Workplace): Promise<JobResult> {
    const { scanned, edges, scenes, unreadable, revision } = await scan(catalog, job);
    const counts = countsIn({ ...edges, SCENE: scenes, unreadable: unreadable.length });
    return { summary: `Scanned ${countOf(scanned, 'asset')}: ${counts || 'nothing new'}.`, revision };
  },
  async splitJob({ catalog, job }: Workplace, name: string, options: SplitOptions): Promise<JobResult> {
    const { split, revision } = await createSplit(catalog, name, { ...options, ...job });
    const sizes = Object.fromEntries(split.partitions.map((each) => [`in ${each.name}`, each.assets]));
    const counts = countsIn({ ...sizes, 'left out': split.excludedAssets });
    return { summary: `Made ${splitId(split)}: ${counts}.`, revision, split: splitId(split) };
  },
  async auditJob({ catalog, job }: Workplace, name: string, options: AuditOptions): Promise<JobResult> {
    const audit = await auditSplit(catalog, name, { ...options, ...job });
    return { summary: audit.headline, revision: audit.revision, split: splitId(audit.split), verdict: audit.verdict };
  },
};

export function runTask(workplace: Workplace, [name, ...args]: Call): Promise<unknown> {
  return (TASKS[name] as (workplace: Workplace, ...args: unknown[]) => Promise<unknown>)(workplace, ...args);
}

function withCatalog<Args extends unknown[], Result>(
  useCase: (catalog: Catalog, ...args: Args) => Promise<Result>,
): (workplace: Workplace, ...args: Args) => Promise<Result> {
  return ({ catalog }, ...args) => useCase(catalog, ...args);
}

/** "3 new and 1 changed", without what is zero. */
function countsIn(counts: Record<string, number>): string {
  const parts = Object.entries(counts).flatMap(([what, count]) => (count > 0 ? `${formatCount(count)} ${what}` : []));
  return listOf(parts, 12);
}
