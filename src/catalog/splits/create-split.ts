import { COLLECTION } from '../../model/collection.js';
import { sumOf } from '../../model/counting.js';
import { UserError } from '../../model/errors.js';
import { checkName } from '../../model/name.js';
import { listOf } from '../../model/phrases.js';
import { type PartitionSummary, SPLIT, type Split, type SplitRef, splitId } from '../../model/split.js';
import type { LabelCount } from '../../splitting/label-counts.js';
import type { Plan } from '../../splitting/outcome.js';
import { planSplit } from '../../splitting/plan.js';
import { BLOCKS_WARNING } from '../../splitting/strategies/blocks.js';
import type { Catalog } from '../core/catalog.js';
import { writeRevision } from '../core/draft.js';
import { loadSnapshot } from '../core/snapshot.js';
import { type View, viewOf } from '../core/view.js';
import { scan } from '../scan/scan.js';
import { gatherRequest, type Outline, outlineSplit } from './gather-request.js';
import { invalidSplit } from './invalid-split.js';
import { splitVersionsAt } from './read-splits.js';
import type { SplitOptions } from './split-options.js';

export interface SplitResult {
  /** After a dry run it has no placements. */
  split: Split;
  /** Each label's count in each of `split.partitions`. */
  labels: LabelCount[];
  /** For a repair: the partitions and labels of the split that was repaired. */
  before?: { partitions: PartitionSummary[]; labels: LabelCount[] };
  warnings: string[];
  /** The catalog's revision afterwards. */
  revision: number;
}

/**
 * Scans what is unscanned, and makes a draft split of whole groups. It replaces a draft of that name, and never a frozen
 * or imported split. The same catalog history and options give the same split.
 */
export async function createSplit(catalog: Catalog, name: string, options: SplitOptions = {}): Promise<SplitResult> {
  const { signal, onProgress, dryRun, revision } = options;
  checkName('split', name);
  if (/@\d+$/.test(name))
    throw invalidSplit(`"${name}" would read as a version of a split.`, 'Choose a name without @.');
  if (!dryRun && (revision !== undefined || options.scan === false)) {
    throw invalidSplit('Only a dry run may read an earlier revision or skip the scan.', 'Add --dry-run.');
  }
  const first = await viewOf(catalog, revision);
  const outline = await outlineSplit(first, options);
  const version = dryRun ? (outline.parent?.version ?? 0) + 1 : await versionFor(first, name, outline.parent);
  if (options.scan !== false && revision === undefined) await scan(catalog, { signal, onProgress });

  const view = await viewOf(catalog, revision);
  const snapshot = await loadSnapshot(view);
  signal?.throwIfAborted();
  const plan = planSplit(snapshot, await gatherRequest(view, snapshot, outline, options));
  const split = headerOf({ name, version }, view.at, outline, plan);
  const warnings = [...(await warningsOf(view, outline, options)), ...plan.warnings];
  const result = { labels: plan.labels, ...(plan.before && { before: plan.before }), warnings };
  if (dryRun) return { split, ...result, revision: view.at };

  return writeRevision(catalog, { action: `split ${name}`, signal }, async (draft) => {
    // Someone may have frozen or made it meanwhile.
    split.version = await versionFor(draft.base, name, outline.parent);
    split.placementSet = await draft.addPlacements(name, plan.placements);
    await draft.putDocuments(SPLIT, [[name, split]]);
    return { split, ...result };
  });
}

/** The version that a new draft of this name would be, or a refusal if it would displace one that must last. */
async function versionFor(view: View, name: string, parent: Split | undefined): Promise<number> {
  const lasting = (await splitVersionsAt(view, name)).findLast(({ state }) => state !== 'DRAFT');
  const [standing] = await view.graph.getDocuments(view.at, SPLIT, [name]);
  if (lasting?.state === 'IMPORTED' && standing?.state === 'IMPORTED') {
    throw new UserError(
      'NAME_TAKEN',
      `"${name}" holds the partitions that the collection came with.`,
      'Choose another name.',
    );
  }
  if (lasting?.state === 'FROZEN' && !(parent && splitId(parent) === splitId(lasting))) {
    throw new UserError(
      'SPLIT_FROZEN',
      `${splitId(lasting)} is frozen, and never changes.`,
      `Make its next version with --extend ${splitId(lasting)}, or choose another name.`,
    );
  }
  // A draft keeps its number when it is made again, so that the latest version is always the standing one.
  return Math.max(
    standing?.state === 'DRAFT' ? standing.version : 0,
    (lasting?.version ?? 0) + 1,
    (parent?.version ?? 0) + 1,
  );
}

function headerOf(ref: SplitRef, revision: number, outline: Outline, plan: Plan): Split {
  const { claim, collections, settings, parent, source } = outline;
  return {
    ...ref,
    state: 'DRAFT',
    revision,
    placementSet: '',
    collections: [...collections],
    partitions: plan.partitions,
    excludedAssets: sumOf(plan.exclusions, ({ assets }) => assets),
    exclusions: plan.exclusions,
    claim,
    settings,
    ...(settings.strategy === 'blocks' && { weakerClaim: BLOCKS_WARNING }),
    ...(parent && { extends: { name: parent.name, version: parent.version } }),
    ...(source && { from: { name: source.name, version: source.version } }),
    ...(plan.bridges.length > 0 && { bridges: plan.bridges }),
  };
}

/** What a new version may have been meant to take in, and did not. */
async function warningsOf(view: View, { parent, collections }: Outline, options: SplitOptions): Promise<string[]> {
  if (!parent) return [];
  const warnings: string[] = [];
  const others = (await view.graph.listDocuments(view.at, COLLECTION)).filter(
    ({ name }) => !collections.includes(name),
  );
  if (others.length > 0 && !options.collections?.length) {
    warnings.push(
      `This version leaves out ${listOf(others.map(({ name }) => name))}. Add what belongs in it with --collection.`,
    );
  }
  if (parent.settings?.lists?.some(({ role }) => role !== 'pin' && !options[role]?.length)) {
    warnings.push(`${splitId(parent)} had exclusion or training lists. Give them again if they cover newcomers.`);
  }
  return warnings;
}
