import { groupBy } from '../../../model/batches.js';
import type { DeliveredRow } from '../../../model/delivery.js';
import type { LinkDetail, Origin } from '../../../model/link.js';

/** A file, or a record with a path, that inference looks at. */
export interface Subject {
  row: DeliveredRow;
  path: string;
  /** In NFC, and as it was before Roboflow renamed it. */
  stem: string;
  isRoboflow: boolean;
  /** Its folder without the partition, with a closing slash unless that leaves nothing. */
  place: string;
}

export interface Member {
  subject: Subject;
  detail?: LinkDetail;
  /** It is marked so once its link binds. */
  augmented?: boolean;
}

/** Files that a name or a tag says belong together. */
export interface Family {
  kind: 'source' | 'recording' | 'session';
  key: string;
  /** One object for each rule. */
  origin: Origin;
  reason: string;
  /** In order of time, where they are frames or shots. */
  members: Member[];
  /** The member that the others were made from. They link to it, and not to a source. */
  parent?: Subject;
  /**
   * What the pixels must show. `NONE`: nothing, the name is beyond doubt. `RELATED`: that such families are mostly
   * alike. `SAME`: that these members are one picture. `SEQUENCE`: that each member follows from the one before.
   */
  proof: 'NONE' | 'RELATED' | 'SAME' | 'SEQUENCE';
}

export function declares({ row }: Subject, kind: string): boolean {
  return row.links?.some((link) => link.kind === kind) ?? false;
}

/** At most `count` items, evenly spread. */
export function spread<Item>(items: readonly Item[], count: number): Item[] {
  if (items.length <= count) return [...items];
  return Array.from({ length: count }, (_, index) => items[Math.floor(((index + 0.5) * items.length) / count)]!);
}

/**
 * Divides files that share part of a name where the whole names start again in each folder, as `1_x0_y0.png` does
 * under `cat/` and `dog/`. Folders that differ only by partition stay together while their names do not clash.
 * A file named `whole` in two folders is a clash by itself.
 *
 * @returns the files by what to put before their key: nothing, or a folder and a slash.
 */
export function divideByRestarts<Item extends Member>(members: Item[], whole?: string): Map<string, Item[]> {
  const divided = new Map<string, Item[]>();
  const byPlace = groupBy(members, ({ subject }) => subject.place);
  for (const [place, own] of restarts(byPlace, whole) ? byPlace : new Map([['', members]])) {
    const byFolder = groupBy(own, ({ subject }) => subject.path.slice(0, subject.path.lastIndexOf('/') + 1));
    const isRestarted = restarts(byFolder, whole) && !own.some(({ subject }) => subject.isRoboflow);
    for (const [prefix, part] of isRestarted ? byFolder : new Map([[place, own]])) divided.set(prefix, part);
  }
  return divided;
}

/** Whether the names outside the largest part mostly occur in another part too. A few duplicates are not a restart. */
function restarts(parts: Map<string, Member[]>, whole?: string): boolean {
  if (parts.size < 2) return false;
  const names = [...parts.values()].map((part) => new Set(part.map(({ subject }) => subject.stem)));
  if (whole !== undefined && names.filter((own) => own.has(whole)).length > 1) return true;
  const total = names.reduce((sum, own) => sum + own.size, 0);
  const repeats = total - new Set(names.flatMap((own) => [...own])).size;
  return repeats * 2 > total - names.reduce((most, own) => Math.max(most, own.size), 0);
}
