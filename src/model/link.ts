import type { NodeNo } from './asset.js';
import { STATUSES, type Status } from './edge.js';
import type { EntityKind } from './entity.js';
import { compareText } from './order.js';

/** `derived_from`, `same_as`, or the kind of the entity that the link leads to. */
export type LinkKind = 'derived_from' | 'same_as' | EntityKind;

/** `NAME`, `METADATA` and `SCAN` are inferred by Unseen; the others were declared by someone. */
const ORIGIN_TYPES = ['FILE', 'PATTERN', 'USER', 'NAME', 'METADATA', 'SCAN'] as const;
export type OriginType = (typeof ORIGIN_TYPES)[number];

/** Where a link came from. Links from one place may share one object. */
export interface Origin {
  type: OriginType;
  /** The file's name, the pattern, the person, the naming rule, the metadata tag, or the scan's method. */
  source: string;
  /** The collection whose ingest made the link, and which retires it when the dataset stops saying so. */
  collection?: string;
}

export interface LinkDetail {
  /** On `derived_from`: what was done to the parent, and which part of it was taken. */
  operation?: string;
  region?: string;
  /** The position in a recording or a parent video; `start` and `end` are seconds. */
  frame?: number;
  start?: number;
  end?: number;
  /** Why it was inferred, made or removed, as a phrase. */
  reason?: string;
}

/** What tells links apart. Two collections may each declare the same relation. */
export interface LinkKey {
  from: NodeNo;
  kind: LinkKind;
  to: NodeNo;
  origin: Pick<Origin, 'collection'>;
}

/** Lineage, pointing from the part to the whole: crop to master, frame to recording, recording to session. */
export interface Link extends LinkKey {
  origin: Origin;
  /** The line of `origin.source` when the link was first read. */
  row?: number;
  /** `PENDING` is a doubtful inference or an unreviewed scene. `REJECTED` stays, so that no ingest brings it back. */
  status: Status;
  detail?: LinkDetail;
}

/** Many links without their origin and detail, for whole-catalog work. Link `i` is at index `i` of each column. */
export interface LinkColumns {
  from: Int32Array;
  to: Int32Array;
  /** Indexes into `kinds`. */
  kind: Uint16Array;
  /** Indexes into `STATUSES`. */
  status: Uint8Array;
  kinds: LinkKind[];
}

export function isInferred(origin: Origin): boolean {
  return origin.type === 'NAME' || origin.type === 'METADATA' || origin.type === 'SCAN';
}

/** Whether two links state the same thing, whoever stated it. */
export function isSameRelation(a: LinkKey, b: LinkKey): boolean {
  return a.from === b.from && a.to === b.to && a.kind === b.kind;
}

/** A text that is equal for links of the same relation, for use in sets. */
export function relationOf({ from, kind, to }: Omit<LinkKey, 'origin'>): string {
  return `${from} ${kind} ${to}`;
}

/** A total order, which among the links of one relation puts the best evidence first: firm, then declared. */
export function compareLinks(a: Link, b: Link): number {
  return (
    a.from - b.from ||
    a.to - b.to ||
    compareText(a.kind, b.kind) ||
    STATUSES.indexOf(a.status) - STATUSES.indexOf(b.status) ||
    ORIGIN_TYPES.indexOf(a.origin.type) - ORIGIN_TYPES.indexOf(b.origin.type) ||
    compareText(a.origin.collection ?? '', b.origin.collection ?? '') ||
    compareText(a.origin.source, b.origin.source) ||
    (a.detail === b.detail ? 0 : compareText(JSON.stringify(b.detail ?? ''), JSON.stringify(a.detail ?? ''))) ||
    (a.row ?? 0) - (b.row ?? 0)
  );
}
