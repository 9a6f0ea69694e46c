import { commandLine } from '../model/command-line.js';
import { UserError } from '../model/errors.js';
import { countOf, formatCount, listOf } from '../model/phrases.js';
import type { Snapshot } from '../model/snapshot.js';
import type { KeptSide } from '../model/split-settings.js';
import { countLabels } from './label-counts.js';
import type { Plan } from './outcome.js';
import type { SplitRequest } from './request.js';
import { keptPartition, type Preference, partitionsOf } from './strategies/repair.js';

/** A partition, or a class in one, that keeps less than this share of itself is gutted. */
const LEAST_HEALTHY_SHARE = 0.5;

type Before = NonNullable<Plan['before']>;

/** What a repair costs, as phrases. */
interface Damage {
  emptied: string[];
  gutted: string[];
}

/**
 * Repairs as asked, with the fewest changes that empty no partition and no class in one. It refuses where none does,
 * and recommends a fresh split where the repair guts something.
 */
export function chooseRepair(
  snapshot: Snapshot,
  request: SplitRequest,
  repair: (kept: string | undefined, preference: Preference) => Plan,
): Plan {
  const source = (request.source ?? []).filter(({ asset }) => !snapshot.assets[asset]!.absent);
  const names = partitionsOf(source);
  const before = {
    partitions: names.map((name) => ({ name, assets: source.filter(({ partition }) => partition === name).length })),
    labels: countLabels(snapshot.assets, source, names),
  };
  const attempt = (keep: KeptSide): Damage & { plan: Plan } => {
    const fewest = assess(before, repair(keptPartition(names, keep), 'fewest changes'));
    if (fewest.emptied.length === 0) return fewest;
    const other = assess(before, repair(keptPartition(names, keep), 'evaluation'));
    return other.emptied.length === 0 ? other : fewest;
  };

  const { keep = 'test' } = request.settings;
  const chosen = attempt(keep);
  if (chosen.emptied.length + chosen.gutted.length === 0 && chosen.plan.exclusions.length === 0) return chosen.plan;
  const otherSide = keep === 'test' ? 'train' : 'test';
  const other = attempt(otherSide);
  const command = commandLine(['split', 'fresh', ...request.collections.flatMap((name) => ['--collection', name])]);
  const fresh = `\`${command}\`, then \`unseen export fresh --format FORMAT --out DIR\``;
  const otherHarm = listOf([...other.emptied, ...other.gutted], 3);
  if (chosen.emptied.length > 0) {
    const lost = chosen.plan.placements.filter(({ partition }) => partition === null).length;
    throw new UserError(
      'REPAIR_IMPOSSIBLE',
      `A repair that keeps ${keep} must drop ${formatCount(lost)} of ${countOf(chosen.plan.placements.length, 'asset')} to stop groups crossing, and would leave ${listOf(chosen.emptied)}.${otherHarm && ` Keeping ${otherSide} would leave ${otherHarm}.`}`,
      `${otherHarm ? 'Make' : `Use --keep ${otherSide}, or make`} a fresh split of whole groups: ${fresh}.`,
    );
  }
  const harms = [
    chosen.gutted.length > 0 && `This repair leaves ${listOf(chosen.gutted, 3)}.`,
    otherHarm && `Keeping ${otherSide} instead would leave ${otherHarm}.`,
  ].filter(Boolean);
  if (harms.length > 0) chosen.plan.warnings.push(`${harms.join(' ')} A fresh split loses less: ${fresh}.`);
  return chosen.plan;
}

function assess(before: Before, plan: Plan): Damage & { plan: Plan } {
  const damage: Damage = { emptied: [], gutted: [] };
  const labelsAfter = new Map(plan.labels.map(({ label, counts }) => [label, counts]));
  for (const [i, { name, assets }] of before.partitions.entries()) {
    const column = plan.partitions.findIndex((partition) => partition.name === name);
    const left = plan.partitions[column]?.assets ?? 0;
    if (left === 0) {
      damage.emptied.push(`${name} empty`);
      continue;
    }
    if (left < assets * LEAST_HEALTHY_SHARE)
      damage.gutted.push(`${formatCount(left)} of ${formatCount(assets)} in ${name}`);
    for (const { label, counts } of before.labels) {
      const [had, has] = [counts[i]!, labelsAfter.get(label)?.[column] ?? 0];
      if (had > 0 && has === 0) damage.emptied.push(`no ${label} in ${name}`);
      else if (has < had * LEAST_HEALTHY_SHARE)
        damage.gutted.push(`${formatCount(has)} of ${formatCount(had)} ${label} in ${name}`);
    }
  }
  return { ...damage, plan: { ...plan, before } };
}
