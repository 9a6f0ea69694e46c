import type { NodeNo } from '../model/asset.js';
import {
  type Audit,
  type CheckRecord,
  type Finding,
  isOpen,
  type Overlap,
  SEVERITIES,
  type Verdict,
} from '../model/audit.js';
import { valueFor } from '../model/batches.js';
import { compareText } from '../model/order.js';
import type { Boundary } from './boundary.js';
import { type Check, type Observation, type Subject, UNTESTED } from './check.js';
import { CHECKS } from './checklist.js';
import { findSkipped } from './checks/unread.js';
import { findDetectors } from './detectors.js';
import { coverageOf } from './fields.js';
import { headlineOf } from './headline.js';
import { labelCountsOf } from './labels.js';
import { nextSteps } from './next-steps.js';

/** How findings turn into a verdict, and how much is reported. Check names must have passed `checkPolicy`. */
export interface Policy {
  allow: readonly string[];
  failOn: readonly string[];
  /** Runs only the checks that can change the verdict. */
  verdictOnly: boolean;
  /** How many asset IDs each finding lists. */
  maxAssets: number;
}

/** Runs the checks and gives the verdict. The result depends on nothing but its arguments. */
export function runAudit(subject: Subject, policy: Policy): Audit {
  const { boundary, split } = subject;
  const { findings, checks } = runChecks(subject, policy);
  const namesOf = (some: Finding[]): string[] => [...new Set(some.map(({ check }) => check))];
  const failedOn = namesOf(findings.filter((each) => each.severity !== 'leak' && policy.failOn.includes(each.check)));
  const { name, version, state, collections, weakerClaim, redacted } = split;
  const counts = boundary.partitions.map((partition, i) => ({
    name: partition,
    assets: boundary.members[i]!.length,
    groups: boundary.groupCounts[i]!,
    leaked: boundary.leaked[i]!.length,
  }));
  const audit: Audit = {
    verdict: verdictOf(findings, failedOn),
    headline: '',
    partitions: Object.fromEntries(counts.map((each) => [each.name, each.assets])),
    overlaps: overlapsOf(boundary),
    leaked: boundary.leaked
      .flatMap((assets, i) => assets.map((no) => ({ id: boundary.asset(no).id, partition: boundary.partitions[i]! })))
      .sort((a, b) => compareText(a.id, b.id)),
    skipped: findSkipped(subject).skipped,
    findings,
    split: { name, version, state, collections, ...(weakerClaim && { weakerClaim }), ...(redacted && { redacted }) },
    claim: boundary.claim,
    revision: boundary.snapshot.revision,
    waivers: namesOf(findings.filter(({ waived }) => waived)),
    failedOn,
    counts,
    labels: labelCountsOf(boundary),
    coverage: coverageOf(boundary),
    checks,
    methods: subject.methods,
    detectors: findDetectors(boundary),
    next: [],
  };
  return { ...audit, headline: headlineOf(audit), next: nextSteps(audit, subject) };
}

function runChecks(subject: Subject, policy: Policy): Pick<Audit, 'findings' | 'checks'> {
  const findings: Finding[] = [];
  const checks: CheckRecord[] = [];
  for (const check of CHECKS) {
    const { name, title, method } = check;
    if (policy.verdictOnly && !check.decides && !policy.failOn.includes(name)) continue;
    const outcome = check.run(subject);
    const observations = outcome === UNTESTED ? [] : outcome;
    const quiet = outcome === UNTESTED ? UNTESTED : 'passed';
    checks.push({ check: name, title, method, outcome: observations.length > 0 ? 'found' : quiet });
    for (const each of observations) findings.push(findingOf(subject.boundary, check, each, policy));
  }
  findings.sort((a, b) => SEVERITIES.indexOf(a.severity) - SEVERITIES.indexOf(b.severity));
  return { findings, checks };
}

function findingOf(boundary: Boundary, { name }: Check, observation: Observation, policy: Policy): Finding {
  const { severity, partition, summary, remedy, assets = [], ...evidence } = observation;
  const { count, first } = distinct(boundary, assets, policy.maxAssets);
  return {
    check: name,
    severity,
    ...(partition !== undefined && { partition }),
    summary,
    remedy,
    assetCount: count,
    assets: first.map((no) => boundary.asset(no).id),
    evidence,
    ...(severity === 'unresolved' && policy.allow.includes(name) && { waived: true }),
  };
}

function distinct({ snapshot }: Boundary, assets: ArrayLike<NodeNo>, most: number): { count: number; first: NodeNo[] } {
  const isListed = new Uint8Array(snapshot.nodeCount);
  let count = 0;
  for (let i = 0; i < assets.length; i++) {
    count += 1 - isListed[assets[i]!]!;
    isListed[assets[i]!] = 1;
  }
  const first: NodeNo[] = [];
  for (let no = isListed.indexOf(1); no !== -1 && first.length < most; no = isListed.indexOf(1, no + 1)) first.push(no);
  return { count, first };
}

function verdictOf(findings: readonly Finding[], failedOn: readonly string[]): Verdict {
  if (failedOn.length > 0 || findings.some(({ severity }) => severity === 'leak')) return 'leaking';
  return findings.some(isOpen) ? 'unresolved' : 'clean';
}

function overlapsOf({ groupSharing, partitions }: Boundary): Overlap[] {
  const overlaps = new Map<number, Overlap>();
  for (const { sides } of groupSharing.shared) {
    for (let later = 1; later < sides.length; later++) {
      for (let earlier = 0; earlier < later; earlier++) {
        const [a, b] = [sides[earlier]!.partition, sides[later]!.partition];
        const key = a * partitions.length + b;
        const overlap = valueFor(overlaps, key, () => ({ a: partitions[a]!, b: partitions[b]!, groups: 0, assets: 0 }));
        overlap.groups++;
        overlap.assets += sides[later]!.count;
      }
    }
  }
  return [...overlaps].sort(([a], [b]) => a - b).map(([, overlap]) => overlap);
}
