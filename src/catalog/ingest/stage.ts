import type { DeliveredLink, DeliveredRow } from '../../model/delivery.js';
import type { EntityKind } from '../../model/entity.js';
import { listProblems, UserError } from '../../model/errors.js';
import { sortedDistinct } from '../../model/order.js';
import { countOf } from '../../model/phrases.js';
import { SortedTexts } from '../../model/sorted-texts.js';
import { areDifferentFiles, compareByFile, mergeFacts } from './merge-facts.js';

export interface StagedLink extends DeliveredLink {
  /** On `same_as`: it joins the row's entity of this kind to an earlier key, not the asset to another. */
  entityKind?: EntityKind;
}

/** One asset of a delivery, with all its rows merged. */
export interface StagedAsset extends DeliveredRow {
  id: string;
  links?: StagedLink[];
  /** Its partitions besides `partition`. */
  otherPartitions?: string[];
}

/** Where a row came from, for a message. */
export function placeOf({ source, row, facts }: DeliveredRow): string {
  if (source === undefined) return facts.path ?? 'the request';
  return row === undefined ? source : `${source}, row ${row}`;
}

/** A delivery's assets, one for each ID. */
export interface Staged {
  /** In the order that they were read, which is their order in memory: a pass in ID order is five times as slow. */
  assets: StagedAsset[];
  /** Indexes into `assets`, in ID order. Assets are numbered and written in this order. */
  order: Int32Array;
  /** The index of the asset with each ID, or -1. */
  indexesOf(ids: readonly string[]): number[];
}

/** Gives every row its ID and merges the rows of each ID. */
export function stageAssets(rows: DeliveredRow[], collection: string): Staged {
  for (const row of rows) row.id ??= `${collection}/${row.facts.path}`;
  const assets = rows as StagedAsset[];
  const ids = new SortedTexts(assets.map(({ id }) => id));
  const merged = new Map<number, StagedAsset | null>();
  const conflicts: string[] = [];
  for (let start = 0, end = 1; start < rows.length; start = end++) {
    while (ids.repeats(end)) merged.set(ids.order[end++]!, null);
    if (end - start === 1) continue;
    const namesakes = Array.from(ids.order.subarray(start, end), (index) => assets[index]!);
    merged.set(ids.order[start]!, mergeRows(namesakes, conflicts));
  }
  if (conflicts.length > 0) throw idConflictError(conflicts);
  if (merged.size === 0) return { assets, order: ids.order, indexesOf: finderOf(assets) };
  return stageAssets(
    assets.flatMap((asset, index) => (merged.has(index) ? (merged.get(index) ?? []) : asset)),
    collection,
  );
}

/** Far fewer IDs are looked for than delivered, so only those are hashed, and each is looked for once. */
function finderOf(assets: readonly StagedAsset[]): Staged['indexesOf'] {
  const indexes = new Map<string, number>();
  return (ids) => {
    const known = indexes.size;
    for (const id of ids) if (!indexes.has(id)) indexes.set(id, -1);
    for (let i = 0; indexes.size > known && i < assets.length; i++) {
      if (indexes.has(assets[i]!.id)) indexes.set(assets[i]!.id, i);
    }
    return ids.map((id) => indexes.get(id)!);
  };
}

export function idConflictError(conflicts: readonly string[]): UserError {
  return new UserError(
    'ID_CONFLICT',
    listProblems(`${countOf(conflicts.length, 'ID is', 'IDs are')} given to two different files:`, conflicts),
    'Give each file its own ID, or map another column with --map id=COLUMN. Nothing was changed.',
  );
}

export function describeFile({ path, sha256 }: DeliveredRow['facts']): string {
  return path ?? `checksum ${sha256?.slice(0, 12)}`;
}

function mergeRows(rows: StagedAsset[], conflicts: string[]): StagedAsset {
  const [main] = rows.sort((a, b) => compareByFile(a.facts, b.facts)) as [StagedAsset];
  const witnesses = [main, rows.find(({ facts }) => facts.sha256 !== undefined) ?? main];
  for (const witness of new Set(witnesses)) {
    const other = rows.find(({ facts }) => areDifferentFiles(witness.facts, facts));
    if (!other) continue;
    const [first, second] = [witness, other].map((row) => `${describeFile(row.facts)} (${placeOf(row)})`);
    conflicts.push(`"${main.id}" is ${first} and ${second}`);
    break;
  }
  const [partition, ...otherPartitions] = sortedDistinct(rows.flatMap((row) => row.partition ?? []));
  return {
    ...main,
    facts: mergeFacts(rows.map(({ facts }) => facts)),
    links: rows.flatMap(({ links }) => links ?? []),
    partition,
    otherPartitions,
  };
}
