import { sha256 } from '../../model/digest.js';
import { asStored } from '../../model/document.js';
import { sortedDistinct } from '../../model/order.js';
import { isFold } from '../../model/partition.js';
import { listOf } from '../../model/phrases.js';
import type { Split } from '../../model/split.js';
import { GROWTH_MODES, KEPT_SIDES, type Share, type SplitSettings, type Strategy } from '../../model/split-settings.js';
import { HASH_RULE } from '../../splitting/strategies/hash.js';
import { strategyOf, WITH_SHARES } from './choose-strategy.js';
import { choice, invalidSplit } from './invalid-split.js';
import { DEFAULT_RATIOS, normalise, partitionNamed, sharesOf } from './shares.js';
import type { SplitOptions } from './split-options.js';
import { temporalSettings } from './time-settings.js';

const DEFAULT_TOLERANCE_POINTS = 5;
const MOST_DEFAULT_FOLD_TOLERANCE_POINTS = 25;
const DEFAULT_FOLDS = 5;

/** Checks the options and gives them in the form that is stored. `parent` is the version being extended. */
export function settingsOf(options: SplitOptions, parent: Split | undefined): SplitSettings {
  const base = parent?.settings;
  const strategy = strategyOf(options, parent);
  const { seed = base?.seed ?? 0, tolerance = base?.tolerance ?? defaultTolerance(strategy, options) } = options;
  if (!Number.isSafeInteger(seed) || seed < 0)
    throw invalidSplit(`The seed is ${seed}.`, 'Give a whole number of 0 or more.');
  if (!(tolerance >= 0 && tolerance <= 100))
    throw invalidSplit(`The tolerance is ${tolerance}.`, 'Give 0 to 100 points.');

  const settings: SplitSettings = {
    strategy,
    seed,
    balance: termsOf(options.balance) ?? base?.balance,
    fixed: termsOf(options.fixed?.map(partitionNamed)) ?? base?.fixed,
    licenses: termsOf(options.licenses) ?? base?.licenses,
    consents: termsOf(options.consents) ?? base?.consents,
    keepAugmented: (options.keepAugmented ?? base?.keepAugmented) || undefined,
    excludeBridges: (options.excludeBridges ?? base?.excludeBridges) || undefined,
    lists: listsOf(options),
  };
  if (strategy === 'hash') settings.hash = { rule: HASH_RULE, salt: options.salt ?? base?.hash?.salt ?? String(seed) };
  if (strategy === 'temporal') settings.temporal = temporalSettings(options, base?.temporal);
  if (strategy === 'domain') settings.domain = domainSettings(options, base?.domain);
  if (strategy === 'blocks') settings.blocks = blockSettings(options, base?.blocks);
  if (strategy === 'repair' || parent)
    settings.keep = choice('keep', options.keep, KEPT_SIDES) ?? (parent ? 'train' : 'test');
  if (parent) settings.grow = choice('grow', options.grow, GROWTH_MODES) ?? 'ratio';
  if (WITH_SHARES.includes(strategy) && (strategy !== 'domain' || settings.domain?.test)) {
    Object.assign(settings, { shares: chooseShares(options, settings, parent), tolerance });
  }
  checkPinnedPartitions(options, settings, parent);
  return asStored(settings);
}

/** Uneven folds still evaluate every asset once, so one may grow to twice its share before it is refused. */
function defaultTolerance(strategy: Strategy, { folds = DEFAULT_FOLDS }: SplitOptions): number {
  const ofFolds = strategy === 'k-fold' ? Math.min(Math.floor(100 / folds), MOST_DEFAULT_FOLD_TOLERANCE_POINTS) : 0;
  return Math.max(DEFAULT_TOLERANCE_POINTS, ofFolds);
}

function chooseShares(
  options: SplitOptions,
  { strategy, domain, fixed = [] }: SplitSettings,
  parent: Split | undefined,
): Share[] {
  if (parent && options.ratios === undefined && options.folds === undefined) {
    return parent.settings?.shares ?? normalise(parent.partitions.map(({ name, assets }) => [name, assets]));
  }
  const earlierFolds = parent?.partitions.filter(({ name }) => isFold(name)).length;
  const folds = options.folds ?? (strategy === 'k-fold' ? earlierFolds || DEFAULT_FOLDS : undefined);
  const ratios = options.ratios ?? (folds !== undefined ? {} : domain ? { train: 100 } : DEFAULT_RATIOS);
  const closed = [...fixed, ...(domain ? ['test'] : []), ...(domain?.val ? ['val'] : [])];
  const pinnedOnly = (options.pins ?? []).map(({ partition }) => partitionNamed(partition));
  const named = new Set(Object.keys(ratios).map(partitionNamed));
  const shares = sharesOf(ratios, folds, [
    ...closed,
    ...pinnedOnly.filter((name) => !named.has(name) && folds === undefined),
  ]);
  if (shares.length + closed.length > 1 || pinnedOnly.some((name) => name !== shares[0]!.partition)) return shares;
  throw invalidSplit('A split needs two partitions or more.', 'Give ratios such as train=80,test=20.');
}

/** A misspelt partition would quietly become a new one. */
function checkPinnedPartitions(
  { pins = [], ratios = {} }: SplitOptions,
  settings: SplitSettings,
  parent: Split | undefined,
): void {
  const known = new Set([
    ...Object.keys({ ...DEFAULT_RATIOS, ...ratios }).map(partitionNamed),
    ...[...(settings.shares ?? []), ...(settings.temporal?.cutoffs ?? [])].map(({ partition }) => partition),
    ...(parent?.partitions ?? []).map(({ name }) => name),
  ]);
  const unknown = pins.find(({ partition }) => !known.has(partitionNamed(partition)))?.partition;
  if (unknown === undefined) return;
  throw invalidSplit(
    `Something is pinned to "${unknown}", which is not among ${listOf([...known], 20)}.`,
    `Correct it, or add ${unknown}=0 to the ratios for a partition of pins alone.`,
  );
}

function domainSettings(options: SplitOptions, base: SplitSettings['domain']): SplitSettings['domain'] {
  const field = options.domain ?? base?.field;
  const [test, val] = [termsOf(options.holdOut) ?? base?.test, termsOf(options.holdOutVal) ?? base?.val];
  if (field === undefined) {
    throw invalidSplit(
      'A domain split needs to know what a domain is.',
      'Give --domain site, or another entity kind or attribute.',
    );
  }
  if (!test && (val || options.ratios || options.folds !== undefined)) {
    throw invalidSplit(
      `Without --hold-out, each ${field} is a fold, and nothing is left to divide.`,
      'Name the test domains with --hold-out.',
    );
  }
  return { field, test, val };
}

function blockSettings(options: SplitOptions, base: SplitSettings['blocks'] = {}): SplitSettings['blocks'] {
  const { blockLength: length = base.length, gap = base.gap } = options;
  if ([length, gap].some((measure) => measure !== undefined && !(Number.isFinite(measure) && measure > 0))) {
    throw invalidSplit(
      'Blocks and their gaps must be longer than 0.',
      'Give frames, as in 100, or seconds, as in 10s.',
    );
  }
  return { unit: choice('blockUnit', options.blockUnit, ['frames', 'seconds'] as const) ?? base.unit, length, gap };
}

function listsOf({ pins = [], exclude = [], trainOnly = [] }: SplitOptions): SplitSettings['lists'] {
  const entries = { pin: pins.map(({ id, partition }) => `${partitionNamed(partition)}\t${id}`), exclude, trainOnly };
  const lists = (['pin', 'exclude', 'trainOnly'] as const).flatMap((role) => {
    const terms = termsOf(entries[role]);
    return terms ? [{ role, entries: terms.length, sha256: sha256(terms.join('\n')) }] : [];
  });
  return lists.length > 0 ? lists : undefined;
}

/** Distinct and in order, or nothing for none. */
function termsOf(terms: readonly string[] = []): string[] | undefined {
  return terms.length > 0 ? sortedDistinct(terms) : undefined;
}
