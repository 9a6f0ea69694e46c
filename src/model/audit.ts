import type { Claim } from './claim.js';
import type { Skipped } from './delivery.js';
import type { SimilarityEdge } from './edge.js';
import type { Review } from './review.js';
import type { Split } from './split.js';

export type Verdict = 'clean' | 'leaking' | 'unresolved';

/**
 * Gravest first. `leak` and `unresolved` decide the verdict. A `warning` weakens the evaluation without crossing the
 * boundary, `info` is worth knowing, and a `limitation` is something that the audit cannot tell.
 */
export const SEVERITIES = ['leak', 'unresolved', 'warning', 'info', 'limitation'] as const;
export type Severity = (typeof SEVERITIES)[number];

/** An asset and where the split puts it; null where it is in no partition. */
export interface PlacedAsset {
  id: string;
  partition: string | null;
}

/** Two assets, and what ties them. */
export interface EvidencePair {
  a: PlacedAsset;
  b: PlacedAsset;
  /** A phrase: "same bytes", "share identity P-17". */
  relation: string;
  /** Its alignment takes this pair's `a` to its `b`. */
  edge?: Omit<SimilarityEdge, 'a' | 'b'>;
  review?: Pick<Review, 'verdict' | 'reviewer' | 'at' | 'reason'>;
}

export interface EvidenceTable {
  columns: string[];
  rows: (string | number)[][];
  /** How many rows there are in all, of which `rows` holds the first. */
  rowCount: number;
}

/** Bounded in size, however large the dataset. */
export interface Evidence {
  pairs?: EvidencePair[];
  table?: EvidenceTable;
  /** The numbers behind the summary. Their names are fixed per check, and never hold a user's text. */
  figures?: Record<string, number>;
}

export interface Finding {
  check: string;
  severity: Severity;
  /** The partition that it is about, where it is about one. */
  partition?: string;
  summary: string;
  remedy: string;
  assetCount: number;
  /** The IDs of the first few, oldest first. */
  assets: string[];
  evidence: Evidence;
  /** It would leave the audit unresolved, but its check was allowed. */
  waived?: true;
}

/** Whether the finding leaves an audit unresolved: it would, and its check was not allowed. */
export function isOpen({ severity, waived }: Finding): boolean {
  return severity === 'unresolved' && !waived;
}

/** What one check tested, and how it came out. */
export interface CheckRecord {
  check: string;
  title: string;
  /** How it detects, with its thresholds. */
  method: string;
  /** `untested`: the data that it needs is absent, so its silence means nothing. */
  outcome: 'found' | 'passed' | 'untested';
}

/** How many of the partitions' assets have a key or field. `pixels` counts those whose pictures were compared. */
export interface Coverage {
  field: string;
  assets: number;
  /** From 0 to 1. */
  share: number;
}

export interface Overlap {
  /** The earlier partition. */
  a: string;
  b: string;
  /** Groups with members in both. */
  groups: number;
  /** Their members in `b`. */
  assets: number;
}

export interface PartitionCounts {
  name: string;
  assets: number;
  groups: number;
  /** Assets that are in `leaked`. */
  leaked: number;
}

/** Assets with a label, per partition in the order of `Audit.counts`. */
export interface LabelCounts {
  label: string;
  assets: number[];
  leaked: number[];
}

/** A method that gave similarity edges among the audited assets. */
export interface Detector {
  method: string;
  version: string;
  kind: SimilarityEdge['kind'];
  confirmed: number;
  pending: number;
  rejected: number;
  reviewed: number;
  lowestScore: number;
}

export interface NextStep {
  /** The arguments to give `unseen`. */
  args: string[];
  purpose: string;
}

/** What was tested about a split, what was found, and what is still unknown. */
export interface Audit {
  verdict: Verdict;
  /** The verdict in a sentence. */
  headline: string;
  /** Assets by partition. */
  partitions: Record<string, number>;
  /** Only pairs of partitions that share a group. */
  overlaps: Overlap[];
  /** Every asset that shares a group or a confirmed `CONTAINS` edge with an earlier partition, by ID. */
  leaked: { id: string; partition: string }[];
  /** Files and rows that gave no asset, and files that could not be checked. */
  skipped: Skipped[];
  /** Gravest first. */
  findings: Finding[];
  split: Pick<Split, 'name' | 'version' | 'state' | 'collections' | 'weakerClaim' | 'redacted'>;
  claim: Claim;
  revision: number;
  /** The allowed checks that had something to waive. */
  waivers: string[];
  /** The checks that failed the audit only because it was told to fail on them. */
  failedOn: string[];
  /** The partitions in order. */
  counts: PartitionCounts[];
  /** Most frequent first. */
  labels: LabelCounts[];
  coverage: Coverage[];
  checks: CheckRecord[];
  /** How the scan finds edges and scenes, with its thresholds. */
  methods: { method: string; version: string; description: string; thresholds: Record<string, number> }[];
  detectors: Detector[];
  next: NextStep[];
  /** Set in the form for publishing, where names are numbered or keyed and evidence is reduced to totals. */
  public?: true;
}

/** A small picture as a data URL, with the size of the picture that it shows. */
export interface Preview {
  url: string;
  width: number;
  height: number;
}
