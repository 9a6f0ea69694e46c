import type { Audit, Finding } from '../model/audit.js';
import { type Claim, PRESET_CLAIMS } from '../model/claim.js';
import { isBuiltInKind } from '../model/entity.js';
import { compareText } from '../model/order.js';
import { isFold } from '../model/partition.js';
import { countOf } from '../model/phrases.js';
import { ALWAYS_COVERED } from './fields.js';
import { headlineOf } from './headline.js';

/** A partition may be named after a site or a person, so only the usual names are kept. */
export function publicPartition(name: string, partitions: readonly string[]): string {
  return ['train', 'val', 'test'].includes(name) || isFold(name) ? name : `partition ${partitions.indexOf(name) + 1}`;
}

/**
 * An audit that can be published. Every field is rebuilt from numbers, our own words and keyed IDs, so a field that
 * is added to `Audit` later stays private until it is listed here. Classes are numbered: a label may be a person.
 */
export function publishAudit(audit: Audit, keyed: (id: string) => string): Audit {
  const names = audit.counts.map(({ name }) => name);
  const partition = (name: string): string => publicPartition(name, names);
  const counts = audit.counts.map(({ name, assets, groups, leaked }) => ({
    name: partition(name),
    assets,
    groups,
    leaked,
  }));
  const titles = new Map(audit.checks.map(({ check, title }) => [check, title]));
  const findingOf = ({
    check,
    severity,
    partition: where,
    assetCount,
    assets,
    evidence,
    waived,
  }: Finding): Finding => ({
    check,
    severity,
    ...(where !== undefined && { partition: partition(where) }),
    summary: `${titles.get(check)}${where === undefined ? '' : ` in ${partition(where)}`}${assetCount > 0 ? `: ${countOf(assetCount, 'asset')}` : ''}.`,
    remedy: '',
    assetCount,
    assets: assets.map(keyed).sort(compareText),
    evidence: evidence.figures ? { figures: evidence.figures } : {},
    ...(waived && { waived }),
  });
  const { name, version, state, weakerClaim, redacted } = audit.split;
  const ownMethods = new Set(audit.methods.map(({ method }) => method));
  const published: Audit = {
    public: true,
    verdict: audit.verdict,
    headline: '',
    partitions: Object.fromEntries(counts.map((each) => [each.name, each.assets])),
    overlaps: audit.overlaps.map(({ a, b, groups, assets }) => ({ a: partition(a), b: partition(b), groups, assets })),
    leaked: audit.leaked
      .map((each) => ({ id: keyed(each.id), partition: partition(each.partition) }))
      .sort((a, b) => compareText(a.id, b.id)),
    skipped: audit.skipped.map(({ path, unread }) => ({
      path: keyed(path),
      reason: unread ? 'not checked' : 'no asset',
    })),
    findings: audit.findings.map(findingOf),
    split: {
      name: keyed(name),
      version,
      state,
      collections: [],
      ...(weakerClaim && { weakerClaim: 'Weaker than whole recordings: parts of one recording lie on both sides.' }),
      ...(redacted && { redacted }),
    },
    claim: publishClaim(audit.claim),
    revision: audit.revision,
    waivers: audit.waivers,
    failedOn: audit.failedOn,
    counts,
    labels: audit.labels.map(({ assets, leaked }, i) => ({ label: `class ${i + 1}`, assets, leaked })),
    coverage: audit.coverage.filter(({ field }) => isBuiltInKind(field) || ALWAYS_COVERED.includes(field)),
    checks: audit.checks,
    methods: audit.methods,
    detectors: audit.detectors.map((each) =>
      ownMethods.has(each.method) ? each : { ...each, method: 'another method', version: '' },
    ),
    next: [],
  };
  return { ...published, headline: headlineOf(published) };
}

function publishClaim({ name, version, binds, bindsOwnKinds, copiesNeedReview, minCopyScore }: Claim): Claim {
  const kinds = binds.filter(isBuiltInKind);
  const others = bindsOwnKinds || kinds.length < binds.length ? ' or other declared entity' : '';
  const description = `No ${['file', ...kinds].join(', ')}${others} is shared.`;
  const publicName = PRESET_CLAIMS.some((preset) => preset.name === name) ? name : 'custom';
  return { name: publicName, version, description, binds: kinds, bindsOwnKinds, copiesNeedReview, minCopyScore };
}
