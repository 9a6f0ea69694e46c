import { type Audit, type Finding, isOpen } from '../model/audit.js';
import { commandLine } from '../model/command-line.js';
import { countOf, formatCount, listOf } from '../model/phrases.js';
import { formatShare } from '../model/share.js';
import { EXIT_LEAKING, EXIT_UNRESOLVED, tableLines } from './output.js';

/** Keeps a clean dataset's summary within ten lines. */
const MOST_WARNINGS = 4;
const MOST_OVERLAPS = 6;
const MOST_DETAILS = 5;

const UNKNOWNS = new Map([
  ['no-pixels', 'copies among assets without pixels'],
  ['license', 'licences'],
  ['pretraining', 'pretraining data'],
  ['public-labels', 'whether test labels are public'],
]);

export interface SummaryOptions {
  /** Every finding with its evidence and remedy, and every check that ran. */
  details?: boolean;
  /** Added to each suggested command, such as a `--catalog` that is not the default. */
  commonArgs?: readonly string[];
  /** Further suggestions, which come last. */
  hint?: string;
}

export function exitCodeOf({ verdict }: Pick<Audit, 'verdict'>): number {
  return { clean: 0, leaking: EXIT_LEAKING, unresolved: EXIT_UNRESOLVED }[verdict];
}

/** The verdict, what it rests on, what weakens it and what to run next. */
export function describeAudit(audit: Audit, { details = false, commonArgs = [], hint }: SummaryOptions = {}): string[] {
  const sizes = audit.counts.map(({ name, assets }) => `${name} ${formatCount(assets)}`);
  const head = [
    audit.headline,
    `Split "${audit.split.name}": ${listOf(sizes, 8)}. Claim "${audit.claim.name}": ${audit.split.weakerClaim ?? audit.claim.description}`,
    describeCoverage(audit),
  ];
  const next = audit.next.map(({ args, purpose }) => `${commandLine([...args, ...commonArgs])}   # ${purpose}`);
  if (audit.verdict === 'clean' && !details) {
    return [...head, ...briefWarnings(audit), ...next.map((line) => `Next: ${line}`), ...(hint ? [hint] : [])];
  }
  const sections = [
    head,
    describeOverlaps(audit),
    ...(details ? [...audit.findings.map(detailsOf), describeChecks(audit)] : [causesOf(audit), briefWarnings(audit)]),
    next.length > 0 ? ['Next:', ...next.map((line) => `  ${line}`)] : [],
    hint ? [hint] : [],
  ];
  return sections.filter((lines) => lines.length > 0).flatMap((lines, i) => (i === 0 ? lines : ['', ...lines]));
}

function describeCoverage({ coverage, claim }: Audit): string {
  const isKey = (field: string): boolean => !['label', 'captured_at', 'license', 'consent'].includes(field);
  const known = coverage.filter(({ field, assets }) => assets > 0 && isKey(field));
  const absent = coverage.filter(
    ({ field, assets }) => assets === 0 && (field === 'pixels' || (field !== 'source' && claim.binds.includes(field))),
  );
  const shares = known.map(({ field, share }) => `${field} ${formatShare(share)}`);
  const none = absent.length > 0 ? ` No asset has: ${absent.map(({ field }) => field).join(', ')}.` : '';
  return `Share of assets checked by: ${shares.join(', ') || 'ID only'}.${none}`;
}

function describeOverlaps({ overlaps }: Audit): string[] {
  const lines = overlaps.map(
    ({ a, b, groups, assets }) =>
      `${a} and ${b} share ${countOf(groups, 'group')}, with ${countOf(assets, `${b} asset`)}.`,
  );
  const more = lines.length - MOST_OVERLAPS;
  return more > 1 ? [...lines.slice(0, MOST_OVERLAPS), `So do ${more} more pairs of partitions.`] : lines;
}

function lineOf({ severity, check, summary, waived }: Finding): string {
  return `${waived ? 'waived' : severity} [${check}] ${summary}`;
}

function decides(audit: Audit, finding: Finding): boolean {
  return finding.severity === 'leak' || isOpen(finding) || audit.failedOn.includes(finding.check);
}

/** The findings behind the verdict, each with an example. Crossing groups are the overlaps above, unless alone. */
function causesOf(audit: Audit): string[] {
  const causes = audit.findings.filter((finding) => decides(audit, finding));
  const isExplained = causes.some(({ severity, check }) => severity === 'leak' && check !== 'shared-group');
  return causes
    .filter(({ check }) => !isExplained || check !== 'shared-group')
    .flatMap((finding) => [lineOf(finding), ...pairLines(finding, 1).map((line) => `  such as ${line}`)]);
}

function briefWarnings(audit: Audit): string[] {
  const rest = audit.findings.filter((finding) => !decides(audit, finding));
  // The ingest has just printed its own warnings, so they give way to the others.
  const warnings = rest
    .filter(({ severity }) => severity === 'warning' || severity === 'unresolved')
    .sort((a, b) => Number(a.check === 'ingest-warning') - Number(b.check === 'ingest-warning'));
  const others = [...warnings.slice(MOST_WARNINGS), ...rest.filter(({ severity }) => severity === 'info')];
  // Absent lineage is on the line about coverage.
  const unknown = rest.filter(({ severity, check }) => severity === 'limitation' && check !== 'unsupported-claim');
  const checksOf = (findings: Finding[]): string[] => [...new Set(findings.map(({ check }) => check))];
  const last = [
    others.length > 0 && `Also noted: ${checksOf(others).join(', ')}.`,
    unknown.length > 0 &&
      `Not known: ${checksOf(unknown)
        .map((check) => UNKNOWNS.get(check) ?? check)
        .join(', ')}.`,
  ].filter(Boolean);
  return [...warnings.slice(0, MOST_WARNINGS).map(lineOf), ...(last.length > 0 ? [last.join(' ')] : [])];
}

function pairLines({ evidence }: Finding, most: number): string[] {
  return (evidence.pairs ?? []).slice(0, most).map(({ a, b, relation, edge, review }) => {
    const [first, second] = [a, b].map(({ id, partition }) => `${id} (${partition ?? 'no partition'})`);
    const verdict = review
      ? `; ${review.verdict}ed by ${review.reviewer}${review.reason ? `: ${review.reason}` : ''}`
      : '';
    return `${first} and ${second}: ${relation}${edge ? ` (${edge.id}, ${edge.status.toLowerCase()}${verdict})` : ''}`;
  });
}

function detailsOf(finding: Finding): string[] {
  const { table } = finding.evidence;
  const rows = table?.rows.slice(0, MOST_DETAILS).map((row) => row.map(String)) ?? [];
  const more = (table?.rowCount ?? 0) - rows.length;
  const evidence = [
    ...(table ? tableLines([table.columns, ...rows]) : []),
    ...(more > 0 ? [`and ${formatCount(more)} more`] : []),
    ...pairLines(finding, MOST_DETAILS),
  ];
  return [
    lineOf(finding),
    ...[...evidence, ...(finding.remedy ? [`Remedy: ${finding.remedy}`] : [])].map((line) => `  ${line}`),
  ];
}

function describeChecks({ checks }: Audit): string[] {
  const named = (outcome: string): string =>
    checks.flatMap((each) => (each.outcome === outcome ? each.check : [])).join(', ') || 'none';
  return [`Passed: ${named('passed')}.`, `Not tested, for want of data: ${named('untested')}.`];
}
