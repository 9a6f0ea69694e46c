import type { DocumentType } from './document.js';

/** `undo` withdraws the verdict before it, which leaves the subject as the scan found it. */
export const REVIEW_VERDICTS = ['accept', 'reject', 'undo'] as const;
export type ReviewVerdict = (typeof REVIEW_VERDICTS)[number];

/** A person's verdict on an edge or a scene. Named by its subject; earlier verdicts are its history. */
export interface Review {
  /** An edge's ID, or a scene's (`scene:KEY`). */
  subject: string;
  verdict: ReviewVerdict;
  reviewer: string;
  /** ISO 8601, UTC. */
  at: string;
  reason?: string;
  /** The status that the scan gave the subject, which `undo` restores. */
  statusByRule: 'CONFIRMED' | 'PENDING';
}

export const REVIEW: DocumentType<Review> = { label: 'Review' };
