import type { DeliveredLink, DeliveredRow } from '../../model/delivery.js';
import type { EntityKind } from '../../model/entity.js';
import { listProblems, UserError } from '../../model/errors.js';
import { compareText } from '../../model/order.js';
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

/** Gives every row its ID and merges the rows of each ID. The result is in ID order, whatever order the rows were in. */
export function stageAssets(rows: DeliveredRow[], collection: string): StagedAsset[] {
  for (const row of rows) row.id ??= `${collection}/${row.facts.path}`;
  const ids = new SortedTexts(rows.map(({ id }) => id!));
  const rowAt = (index: number): StagedAsset => rows[index] as StagedAsset;
  const staged: StagedAsset[] = [];
  const conflicts: string[] = [];
  for (let start = 0, end = 1; start < rows.length; start = end++) {
    while (ids.repeats(end)) end++;
    staged.push(
      end - start === 1
        ? rowAt(ids.order[start]!)
        : mergeRows(Array.from(ids.order.subarray(start, end), rowAt), conflicts),
    );
  }
  if (conflicts.length > 0) throw idConflictError(conflicts);
  return staged;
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
  const [partition, ...otherPartitions] = [...new Set(rows.flatMap((row) => row.partition ?? []))].sort(compareText);
  return {
    ...main,
    facts: mergeFacts(rows.map(({ facts }) => facts)),
    links: rows.flatMap(({ links }) => links ?? []),
    partition,
    otherPartitions,
  };
}
