import type { Audit } from '../../model/audit.js';
import { commandLine } from '../../model/command-line.js';
import { listProblems, UserError } from '../../model/errors.js';
import { LABEL_GUIDE, type LabelGuide } from '../../model/label-guide.js';
import { countOf, listOf } from '../../model/phrases.js';
import type { Snapshot } from '../../model/snapshot.js';
import { type Freeze, type Placement, SPLIT, type Split, splitId } from '../../model/split.js';
import { refreshPlacements } from '../../splitting/refresh.js';
import { graphOfSplit } from '../../splitting/split-graph.js';
import { auditSplit } from '../audit/audit.js';
import type { Catalog } from '../core/catalog.js';
import { type Draft, writeRevision } from '../core/draft.js';
import { loadPlacements, loadSnapshot } from '../core/snapshot.js';
import { type View, viewOf } from '../core/view.js';
import { scan } from '../scan/scan.js';
import { type FileCheckOptions, refuseChangedFiles } from './changed-files.js';
import { contentsOf } from './contents.js';
import { manifestHeader } from './manifest.js';
import { resolveSplit } from './read-splits.js';

export interface FreezeOptions extends FileCheckOptions {
  /** Checks whose unresolved findings are accepted. The waivers are recorded. */
  allow?: readonly string[];
  /** Checks of which any finding prevents the freeze. */
  failOn?: readonly string[];
  /** Fields that every placed asset must have, such as `consent`. */
  require?: readonly string[];
  /** The label guide to record; by default the catalog's only one. */
  labelGuide?: string;
}

export interface FreezeResult {
  split: Split;
  checksum: string;
  /** It was frozen before, and nothing was done. */
  alreadyFrozen: boolean;
  warnings: string[];
  revision: number;
}

/**
 * Audits a split against the catalog as it stands now and, if it is clean, freezes it as of that revision.
 * A leak is refused, and so is whatever is unresolved and not waived.
 */
export async function freezeSplit(catalog: Catalog, name: string, options: FreezeOptions = {}): Promise<FreezeResult> {
  const { signal, onProgress } = options;
  if (!(await resolveSplit(await viewOf(catalog), name)).frozen) await scan(catalog, { signal, onProgress });
  // The audit runs under the lease, so that no evidence can arrive between it and the freeze.
  return writeRevision(catalog, { action: `freeze ${name}`, signal }, async (draft) => {
    const split = await resolveSplit(draft.base, name);
    if (split.frozen) return { split, checksum: split.frozen.checksum, alreadyFrozen: true, warnings: [] };
    const latest = await resolveSplit(draft.base, split.name);
    if (latest.version !== split.version) {
      throw new UserError(
        'STALE_SPLIT',
        `${splitId(latest)} has replaced ${splitId(split)}.`,
        'Freeze the latest version.',
      );
    }
    const guide = await chooseGuide(draft.base, options.labelGuide);
    // Loaded before the audit, which then finds them at hand.
    const [snapshot, made] = await Promise.all([
      loadSnapshot(draft.base),
      loadPlacements(draft.base, split.placementSet),
    ]);
    const { allow, failOn, require } = options;
    const audit = await auditSplit(catalog, split.name, {
      allow,
      failOn,
      require,
      signal,
      revision: draft.base.at,
      verdictOnly: true,
    });
    if (audit.verdict !== 'clean') throw refusalOf(split, audit);
    return freeze(draft, { split, snapshot: graphOfSplit(snapshot, split), made }, audit, guide, options);
  });
}

async function freeze(
  draft: Draft,
  { split, snapshot, made }: { split: Split; snapshot: Snapshot; made: readonly Placement[] },
  { claim, waivers }: Audit,
  guide: LabelGuide | undefined,
  options: FreezeOptions,
): Promise<Omit<FreezeResult, 'revision'>> {
  const view = draft.base;
  const { placements, warnings, ...counts } = refreshPlacements(snapshot, { ...split, claim }, made);
  await refuseChangedFiles(view, snapshot, placements, options);
  const frozen: Freeze = {
    revision: view.at,
    waivers: [...waivers].sort(),
    required: [...new Set(options.require)].sort(),
    ...(guide && { labelGuide: { name: guide.name, version: guide.version, sha256: guide.sha256 } }),
    checksum: '',
    partitions: [],
  };
  const placementSet = placements === made ? split.placementSet : await draft.addPlacements(split.name, placements);
  const next: Split = { ...split, ...counts, state: 'FROZEN', claim, placementSet, frozen };
  const contents = await contentsOf(view, next, snapshot, placements);
  const header = await manifestHeader(contents);
  frozen.checksum = header.checksum;
  frozen.partitions = header.partitions.map(({ name, checksum }) => ({ name, checksum }));
  await draft.putDocuments(SPLIT, [[split.name, next]]);

  if (guide) {
    const labels = new Set(
      contents.entries.flatMap(({ asset, partition }) => (partition === null ? [] : (asset.labels ?? []))),
    );
    for (const { name } of guide.classes) labels.delete(name);
    if (labels.size > 0)
      warnings.push(`The label guide "${guide.name}" does not define ${listOf([...labels].sort())}.`);
  }
  return { split: next, checksum: frozen.checksum, alreadyFrozen: false, warnings };
}

async function chooseGuide({ graph, at }: View, name: string | undefined): Promise<LabelGuide | undefined> {
  const guides = await graph.listDocuments(at, LABEL_GUIDE);
  if (name === undefined && guides.length <= 1) return guides[0];
  const guide = guides.find((each) => each.name === name);
  if (guide) return guide;
  throw new UserError(
    'UNKNOWN_GUIDE',
    name === undefined
      ? `The catalog has ${countOf(guides.length, 'label guide')}.`
      : `There is no label guide named "${name}".`,
    guides.length > 0
      ? `Name one with --label-guide: ${listOf(
          guides.map((each) => each.name),
          20,
        )}.`
      : 'Store one with `unseen guide FILE`.',
  );
}

function refusalOf(split: Split, { verdict, findings, failedOn }: Audit): UserError {
  const causes = findings.filter(
    ({ check, severity, waived }) =>
      severity === 'leak' || (severity === 'unresolved' && !waived) || failedOn.includes(check),
  );
  const message = listProblems(
    `${splitId(split)} cannot be frozen: its audit is ${verdict}.`,
    causes.map(({ summary }) => summary),
  );
  const checks = [...new Set(causes.map(({ check }) => check))];
  if (causes.some(({ severity }) => severity === 'leak')) {
    const repair = commandLine(['split', 'repaired', '--from', split.name]);
    return new UserError('SPLIT_LEAKS', message, `Make the split again, or repair it with \`${repair}\`.`);
  }
  const remedies = [...new Set(causes.map(({ remedy }) => remedy))];
  if (checks.includes('required-field')) return new UserError('MISSING_FIELDS', message, remedies.join('\n'));
  const waivable = checks.filter((check) => !failedOn.includes(check));
  if (waivable.length > 0)
    remedies.push(`To freeze it as it is, with the waiver on record, add --allow ${waivable.join(',')}.`);
  return new UserError('SPLIT_UNRESOLVED', message, remedies.join('\n'));
}
