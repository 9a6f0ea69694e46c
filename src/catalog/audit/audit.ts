import type { Boundary } from '../../auditing/boundary.js';
import type { Subject } from '../../auditing/check.js';
import { checkPolicy } from '../../auditing/checklist.js';
import { runAudit } from '../../auditing/run-audit.js';
import type { Audit, EvidencePair } from '../../model/audit.js';
import type { Claim } from '../../model/claim.js';
import type { Catalog } from '../core/catalog.js';
import type { View } from '../core/view.js';
import { stepsBetween } from '../grouping/why.js';
import { type IngestResult, ingest } from '../ingest/ingest.js';
import type { IngestOptions } from '../ingest/plan-ingest.js';
import { type BoundaryOptions, checkHasBoundary, openBoundary } from './open-boundary.js';
import { type SubjectOptions, subjectOf } from './subject-of.js';

export interface AuditOptions extends SubjectOptions, BoundaryOptions {
  /** Checks whose unresolved findings are accepted. A frozen split's own waivers hold too. */
  allow?: readonly string[];
  /** Checks of which any finding fails the audit. */
  failOn?: readonly string[];
  /** Runs only the checks that can change the verdict. */
  verdictOnly?: boolean;
  /** How many asset IDs each finding lists; 100 by default. `leaked` is always complete. */
  maxAssets?: number;
}

export interface AuditPathOptions extends Omit<AuditOptions, 'revision'>, IngestOptions {
  /** Called once the dataset has been read, before the scan. */
  onIngested?: (result: IngestResult) => void;
}

const MAX_ASSETS = 100;
const MOST_PATHS = 6;
const MOST_STOPS_NAMED = 4;

/** Scans what is unscanned, and audits a split (`name`, or `name@version`) against the catalog's latest groups. */
export async function auditSplit(catalog: Catalog, name: string, options: AuditOptions = {}): Promise<Audit> {
  return (await examineSplit(catalog, name, options)).audit;
}

/** `auditSplit`, with what the audit looked at. */
export async function examineSplit(
  catalog: Catalog,
  name: string,
  options: AuditOptions,
): Promise<{ audit: Audit; boundary: Boundary; subject: Subject }> {
  const { allow = [], failOn = [], verdictOnly = false, maxAssets = MAX_ASSETS } = options;
  checkPolicy(allow, failOn);
  const { view, split, boundary } = await openBoundary(catalog, name, options);
  const subject = await subjectOf(view, split, boundary, options, !verdictOnly || failOn.length > 0);
  const waived = [...allow, ...(split.frozen?.waivers ?? [])].filter((check) => !failOn.includes(check));
  const audit = runAudit(subject, { allow: waived, failOn, verdictOnly, maxAssets });
  const pairs = audit.findings.find(({ check }) => check === 'shared-group')?.evidence.pairs ?? [];
  if (!verdictOnly) for (const pair of pairs.slice(0, MOST_PATHS)) await namePath(view, audit.claim, pair);
  return { audit, boundary, subject };
}

/** Ingests a dataset, scans it, and audits the partitions that it came with. */
export async function auditPath(
  catalog: Catalog,
  path: string | readonly string[],
  options: AuditPathOptions = {},
): Promise<Audit> {
  checkPolicy(options.allow ?? [], options.failOn ?? []);
  const { collection, table, map, patterns, content, dateOrder, infer, scope, reset, onProgress, signal } = options;
  const reading = { collection, table, map, patterns, content, dateOrder, infer, scope, reset, onProgress, signal };
  const ingested = await ingest(catalog, path, reading);
  options.onIngested?.(ingested);
  const partitions = Object.entries(ingested.partitions).map(([name, assets]) => ({ name, assets }));
  checkHasBoundary({ name: ingested.collection, partitions });
  return auditSplit(catalog, ingested.collection, { ...options, checkFiles: false });
}

/** Says what lies between the two assets of a pair. */
async function namePath(view: View, claim: Claim, pair: EvidencePair): Promise<void> {
  const [a, b] = await view.graph.findNodes(view.at, 'asset', [pair.a.id, pair.b.id]);
  const steps = (await stepsBetween(view, claim, a!, b!)) ?? [];
  const [first] = steps;
  if (!first) return;
  const stops = steps.slice(1).map(({ from }) => from.id);
  if (stops.length > MOST_STOPS_NAMED) stops.splice(MOST_STOPS_NAMED, stops.length, 'more');
  pair.relation =
    stops.length > 0
      ? `joined through ${stops.join(', then ')}`
      : (first.edge?.evidence ?? (first.link!.kind === 'same_as' ? 'declared the same' : 'one derives from the other'));
}
