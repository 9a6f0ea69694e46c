import type { DeliveredLink, DeliveredRow } from '../../../model/delivery.js';
import { nameOf, stemOf } from '../../../model/file-names.js';
import type { Verdict } from './check-families.js';
import type { Subject } from './family.js';

/** Writes verdicts into the rows as links. */
export function addLinks(verdicts: readonly Verdict[], rows: readonly DeliveredRow[], collection: string): void {
  const idOf = (row: DeliveredRow): string => row.id ?? `${collection}/${row.facts.path}`;
  let byName: Map<string | undefined, DeliveredRow> | undefined;

  /** Ingest refuses a cycle, and a guess must not get a dataset refused. */
  function descendsFrom(start: DeliveredRow, ancestor: DeliveredRow): boolean {
    const reached = new Set([start]);
    for (const row of reached) {
      for (const link of row.links ?? []) {
        if (link.kind !== 'derived_from') continue;
        byName ??= new Map(
          rows.flatMap((each) => namesOf(each, idOf(each)).map((name) => [name, each] as const)).reverse(),
        );
        const parent = byName.get(link.target);
        if (parent) reached.add(parent);
      }
    }
    return [...reached].some((row) => idOf(row) === idOf(ancestor));
  }

  for (const { family, members, suffix, pending } of verdicts) {
    const { kind, key, origin, reason } = family;
    const parent = pending || members.some(({ subject }) => subject === family.parent) ? family.parent : undefined;
    const [asParent, asEntity] = [parent && idOf(parent.row), key + suffix];
    const hasCycle =
      parent !== undefined &&
      members.some(({ subject }) => subject !== parent && descendsFrom(parent.row, subject.row));
    for (const { subject, detail, augmented } of members) {
      const isDerived = asParent !== undefined && !hasCycle;
      if (isDerived && subject === parent) continue;
      const link: DeliveredLink = {
        kind: isDerived ? 'derived_from' : kind,
        target: isDerived ? asParent : asEntity,
        origin,
        detail: { ...detail, reason: pending ? `${reason}, but the pixels do not confirm it` : reason },
      };
      if (pending) link.pending = true;
      addLink(subject, link);
      if (pending) continue;
      const { facts } = subject.row;
      if (augmented) facts.augmented = true;
      if (detail?.frame !== undefined && facts.type === 'IMAGE') facts.type = 'FRAME';
    }
  }
}

export function addLink({ row }: Subject, link: DeliveredLink): void {
  row.links = [...(row.links ?? []), link];
}

/** What a table may call a parent. */
function namesOf({ facts: { path } }: DeliveredRow, id: string): string[] {
  return path === undefined ? [id] : [id, path, nameOf(path), stemOf(path)];
}
