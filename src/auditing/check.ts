import type { Asset, NodeNo } from '../model/asset.js';
import type { Audit, Evidence, Severity } from '../model/audit.js';
import type { Collection } from '../model/collection.js';
import type { UnusedKey } from '../model/delivery.js';
import type { Versioned } from '../model/document.js';
import type { LabelGuide } from '../model/label-guide.js';
import type { Link } from '../model/link.js';
import type { Review } from '../model/review.js';
import type { Split } from '../model/split.js';
import type { Use } from '../model/use.js';
import type { Boundary } from './boundary.js';

/** Data from outside the split that a model may have seen. */
export type Corpus =
  | { collection: string }
  /** `listed` have a hash that it lists; `lookAlikes` are the evaluation assets with a fingerprint close to one of its own. */
  | { inventory: string; listed: ReadonlySet<NodeNo>; lookAlikes: readonly NodeNo[] };

/** One of a collection's unused keys, with its value in each asset. */
export interface WatchedKey extends Pick<UnusedKey, 'kind' | 'args'> {
  /** As a phrase: `the column "study_id"`. */
  name: string;
  valuesOf(asset: Asset): readonly string[];
}

/** Everything that a check may look at. */
export interface Subject {
  boundary: Boundary;
  split: Split;
  /** The split's collections. */
  collections: readonly Collection[];
  unusedKeys: readonly WatchedKey[];
  /** By the ID of the edge or scene. */
  reviews: ReadonlyMap<string, Review>;
  /** Fields that every asset must have. */
  required: readonly string[];
  /** The links that place frames and clips in the timelines that `crossingTimelines` names. */
  timelineLinks: readonly Link[];
  /** The k of "within ±k frames or seconds". */
  nearby: number;
  /** How long a label takes to settle, where that is known. */
  maturityDays?: number;
  /** The recorded uses of the split, oldest first. */
  uses: readonly Use[];
  /** The versions of each label guide that may apply, oldest first. */
  guides: readonly (readonly Versioned<LabelGuide>[])[];
  corpora: readonly Corpus[];
  methods: Audit['methods'];
}

/** A finding as a check makes it: with all its assets, by number. */
export interface Observation extends Evidence {
  severity: Severity;
  partition?: string;
  summary: string;
  remedy: string;
  /** In any order, and repeats are fine. */
  assets?: ArrayLike<NodeNo>;
}

/** What a check returns when the data that it needs is absent, so that its silence is not read as a pass. */
export const UNTESTED = 'untested';

export type Outcome = Observation[] | typeof UNTESTED;

/** One question that an audit asks. */
export interface Check {
  /** What `--allow` and `--fail-on` call it. Scripts rely on it. */
  name: string;
  title: string;
  /** How it detects, with its thresholds. */
  method: string;
  /** Set where it alone can decide the verdict. Only one that decides `unresolved` can be waived. */
  decides?: 'leak' | 'unresolved';
  run(subject: Subject): Outcome;
}
