import { listsIn } from '../../src/catalog/splits/named-nodes.js';
import { settingsOf } from '../../src/catalog/splits/settings.js';
import type { SplitOptions } from '../../src/catalog/splits/split-options.js';
import type { UserError } from '../../src/model/errors.js';
import type { Split } from '../../src/model/split.js';
import { planSplit } from '../../src/splitting/plan.js';
import { aSubject, type Row, type Scenario } from './audit-subject.js';

/** Splits rows without a store. A row's `in` is its partition in the split that is repaired, fixed or extended. */
export function planOf(scenario: Scenario, options: SplitOptions = {}) {
  const { snapshot, claim } = aSubject({
    ...scenario,
    rows: scenario.rows.map((row) => ({ ...row, in: undefined })),
  }).boundary;
  const given = scenario.rows.flatMap((row, asset) =>
    (row.in === undefined ? [] : [row.in].flat()).map((partition) => ({ asset, partition })),
  );
  const parent = options.extend
    ? ({
        partitions: [] as Split['partitions'],
        settings: settingsOf({ ...options, grow: undefined, keep: undefined }, undefined),
      } as Split)
    : undefined;
  const plan = planSplit(snapshot, {
    claim,
    collections: ['data'],
    settings: settingsOf(options, parent),
    ...listsIn(snapshot, options, ({ contentHash }) => contentHash),
    ...(parent ? { earlier: { placements: given, cohort: 'test_v2', domains: [] } } : { source: given }),
  });
  /** By ID: the partition, or the exclusion after a minus sign. */
  const where: Record<string, string> = Object.fromEntries(
    plan.placements.map(({ asset, partition, exclusion }) => [
      snapshot.assets[asset]!.id,
      partition ?? `-${exclusion}`,
    ]),
  );
  const sizes = Object.fromEntries(plan.partitions.map(({ name, assets }) => [name, assets]));
  const idsIn = (place: string) => Object.keys(where).filter((id) => where[id] === place);
  return { ...plan, where, sizes, idsIn };
}

/** `size` rows of one identity, named `name.0`, `name.1` and so on. */
export function aGroup(name: string, size: number, facts: Partial<Row> = {}): Row[] {
  const links = [`identity:${name}`, ...(facts.links ?? [])];
  return Array.from({ length: size }, (_, i) => ({ id: `${name}.${i}`, ...facts, links }));
}

/** `count` unrelated rows, named `name0`, `name1` and so on. */
export function singles(name: string, count: number, factsOf: (i: number) => Partial<Row> = () => ({})): Row[] {
  return Array.from({ length: count }, (_, i) => ({ id: `${name}${i}`, ...factsOf(i) }));
}

export function refusalOf(work: () => unknown): UserError {
  try {
    work();
  } catch (error) {
    return error as UserError;
  }
  throw new Error('It was not refused.');
}
