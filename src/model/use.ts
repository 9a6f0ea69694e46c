import type { NodeNo } from './asset.js';
import type { DocumentType } from './document.js';

/**
 * `fit`: something was learnt from the assets. `evaluate`: a score was read from them. `select`: a score from them
 * chose a model, checkpoint or threshold. `probe`: they were used to examine a trained model.
 */
export const USE_ACTIONS = ['fit', 'evaluate', 'select', 'probe'] as const;
export type UseAction = (typeof USE_ACTIONS)[number];

/** One thing that training code did with a split. */
export interface Use {
  /** The revision that recorded it. */
  revision: number;
  /** ISO 8601, UTC. */
  at: string;
  split: string;
  splitVersion: number;
  action: UseAction;
  /** What was fitted or measured: "scaler", "resnet-50". */
  what: string;
  partitions: string[];
  /** Assets besides those of the partitions, ascending. */
  assets: NodeNo[];
  /** Ties the uses of one experiment together. */
  run?: string;
  seed?: string;
}

/** Named by its revision. */
export const USE: DocumentType<Use> = { label: 'Use' };
