import type { NodeNo } from '../model/asset.js';
import { valueFor } from '../model/batches.js';
import { UserError } from '../model/errors.js';
import { compareText } from '../model/order.js';
import { comparePartitions } from '../model/partition.js';
import { countOf, formatCount, listOf } from '../model/phrases.js';
import { EXCLUSIONS, type Exclusion, type PartitionSummary, type Placement } from '../model/split.js';
import type { Board } from './board.js';
import { countLabels, type LabelCount } from './label-counts.js';

/** Sizes further than this from their shares are worth a warning. */
const NOTABLE_SIZE_ERROR = 0.02;

export interface Plan {
  /** One for each covered asset, in order. */
  placements: Placement[];
  partitions: PartitionSummary[];
  /** The commonest first. */
  exclusions: { reason: Exclusion; assets: number }[];
  labels: LabelCount[];
  /** For a repair: the counts before it, over the same partitions. */
  before?: { partitions: PartitionSummary[]; labels: LabelCount[] };
  bridges: NodeNo[];
  warnings: string[];
}

export function summarise(board: Board): Plan {
  const placements = board.covered.map((asset): Placement => {
    const { partition, rule, exclusion, cause } = board.decisions[asset]!;
    return { asset, partition, group: board.rootOf[asset]!, rule, exclusion, cause };
  });
  const counts = countPlacements(placements, board.snapshot.nodeCount);
  const names = counts.partitions.map(({ name }) => name);
  return {
    placements,
    ...counts,
    labels: countLabels(board.snapshot.assets, placements, names),
    bridges: [...(board.request.bridges ?? [])],
    warnings: board.warnings,
  };
}

/** Counts placements of which no group spans partitions. */
export function countPlacements(
  placements: readonly Placement[],
  nodeCount: number,
): Pick<Plan, 'partitions' | 'exclusions'> {
  const sizes = new Map<string, { name: string; assets: number; groups: number }>();
  const excluded = new Map<Exclusion, { reason: Exclusion; assets: number }>();
  const isCounted = new Uint8Array(nodeCount);
  for (const { partition: name, group, exclusion } of placements) {
    if (name === null) {
      const reason = exclusion as Exclusion;
      valueFor(excluded, reason, () => ({ reason, assets: 0 })).assets++;
      continue;
    }
    const size = valueFor(sizes, name, () => ({ name, assets: 0, groups: 0 }));
    size.assets++;
    if (!isCounted[group!]) size.groups++;
    isCounted[group!] = 1;
  }
  return {
    partitions: [...sizes.values()].sort((a, b) => comparePartitions(a.name, b.name)),
    exclusions: [...excluded.values()].sort((a, b) => b.assets - a.assets || compareText(a.reason, b.reason)),
  };
}

/**
 * Refuses a plan with an empty partition, and warns of sizes and classes that came out otherwise than asked.
 * @param domains the partition of each held-out domain.
 */
export function checkOutcome(board: Board, plan: Plan, domains = new Map<string, string>()): Plan {
  const { shares = [], temporal, domain, fixed = [] } = board.request.settings;
  const asked = [
    ...shares.map(({ partition }) => partition),
    ...(temporal ? ['train', ...temporal.cutoffs.map(({ partition }) => partition)] : []),
    ...domains.values(),
    ...fixed,
  ];
  const empty = [...new Set(asked)].filter((name) => !plan.partitions.some((partition) => partition.name === name));
  if (empty.length > 0) throw emptyPartitionError(board, plan, empty);
  if (domain && !domain.test) {
    for (const [value, fold] of domains) plan.partitions.find(({ name }) => name === fold)!.domain = value;
  }
  warnOfSizes(board);
  for (const [i, { name }] of plan.partitions.entries()) {
    const missing = plan.labels.filter(({ counts }) => counts[i] === 0).map(({ label }) => label);
    if (missing.length > 0 && asked.includes(name)) {
      plan.warnings.push(`${name} lacks ${countOf(missing.length, 'class', 'classes')}: ${listOf(missing)}.`);
    }
  }
  return plan;
}

function warnOfSizes(board: Board): void {
  const { shares = [], grow = 'ratio', strategy } = board.request.settings;
  const sizes = new Map<string | null, number>(shares.map(({ partition }) => [partition, 0]));
  for (const no of board.covered) {
    const { partition } = board.decisions[no]!;
    if (sizes.has(partition) && board.counts(no)) sizes.set(partition, sizes.get(partition)! + 1);
  }
  const total = [...sizes.values()].reduce((sum, size) => sum + size, 0);
  const isOff = shares.some(
    ({ partition, share }) => Math.abs(sizes.get(partition)! - share * total) > NOTABLE_SIZE_ERROR * total + 1,
  );
  if (!isOff || grow !== 'ratio') return;
  const percents = (values: number[]): string => values.map((value) => Math.round(value * 100)).join('/');
  const cause =
    strategy === 'hash'
      ? 'A hash meets them only over many groups'
      : 'Whole groups, pins and rare classes allow no closer';
  board.warnings.push(
    `The ratios came out as ${percents([...sizes.values()].map((size) => size / total))}, not ${percents(shares.map(({ share }) => share))}. ${cause}.`,
  );
}

function emptyPartitionError({ request, roots }: Board, { exclusions }: Plan, empty: readonly string[]): UserError {
  const reasons = exclusions.map(({ reason, assets }) => `${formatCount(assets)} (${EXCLUSIONS[reason]})`);
  const remedies: Record<string, string> = {
    temporal:
      'Move the cut-offs or shorten the maturity buffer. A weaker --claim leaves fewer groups across a cut-off.',
    domain: 'Hold out other domains, or use a weaker --claim, under which fewer groups span them.',
    hash: 'A hash needs many groups. Use the balanced strategy, or another --salt.',
  };
  return new UserError(
    'EMPTY_PARTITION',
    `Of ${countOf(roots.length, 'group')}, nothing would be in ${listOf(empty)}.${reasons.length > 0 ? ` Left out: ${listOf(reasons)}.` : ''}`,
    remedies[request.settings.strategy] ?? 'Ask for fewer partitions, or loosen the pins, lists and filters.',
  );
}
