import type { SimilarityEdge, Status } from '../../model/edge.js';
import type { Entity } from '../../model/entity.js';
import { UserError } from '../../model/errors.js';
import { REVIEW, REVIEW_VERDICTS, type Review, type ReviewVerdict } from '../../model/review.js';
import type { Catalog } from '../core/catalog.js';
import { type Draft, writeRevision } from '../core/draft.js';
import { findEntity } from '../core/nodes.js';
import { checkEach } from '../core/refusals.js';
import type { View } from '../core/view.js';

export interface Decision {
  /** An edge's ID, or a scene's (`scene:KEY`). */
  subject: string;
  verdict: ReviewVerdict;
  reason?: string;
  /** The status that the reviewer saw. If someone has changed it since, the batch is refused and says who. */
  expectedStatus?: Status;
  /** Whose verdict the reviewer saw standing, so that an undo never withdraws a later one that agrees with it. */
  expectedReviewer?: string;
}

export interface ReviewOptions {
  reviewer: string;
  /** When it was decided; now, by default. */
  at?: Date;
}

export interface ReviewOutcome {
  review: Review;
  /** The subject's status afterwards. */
  status: Status;
  /** The verdict that this one replaces, which stays in the history. */
  replaced?: Review;
}

/** The status that a standing review gives its subject; undefined where there is none, or it was undone. */
export function reviewedStatus(review: Review | undefined): Status | undefined {
  return review && ({ accept: 'CONFIRMED', reject: 'REJECTED', undo: undefined } as const)[review.verdict];
}

/** Gives edges that a scan proposes the verdicts that people have passed on them, so that no rescan overrules one. */
export async function withReviews(view: View, edges: readonly SimilarityEdge[]): Promise<SimilarityEdge[]> {
  const reviews = await view.graph.getDocuments(
    view.at,
    REVIEW,
    edges.map(({ id }) => id),
  );
  return edges.map((edge, i) => {
    const status = reviewedStatus(reviews[i]);
    return status ? { ...edge, status, reviewed: true } : edge;
  });
}

/** Accepts or rejects edges and scenes, or undoes a verdict. The batch is one revision: all of it, or none. */
export function review(
  catalog: Catalog,
  decisions: readonly Decision[],
  { reviewer, at = new Date() }: ReviewOptions,
): Promise<{ outcomes: ReviewOutcome[]; revision: number }> {
  return writeRevision(catalog, { action: 'review' }, async (draft) => {
    const { base } = draft;
    const subjects = decisions.map(({ subject }) => subject);
    const [edges, earlier] = await Promise.all([
      base.graph.getEdges(base.at, subjects),
      base.graph.getDocuments(base.at, REVIEW, subjects),
    ]);
    const seen = new Set<string>();
    const checked = await checkEach(decisions, async (decision, i) => {
      const { subject, verdict, reason } = decision;
      const target = edges[i] ?? (await findScene(base, subject));
      const replaced = reviewedStatus(earlier[i]) && earlier[i];
      const statusByRule = replaced?.statusByRule ?? (edges[i]?.status === 'CONFIRMED' ? 'CONFIRMED' : 'PENDING');
      checkDecision(decision, reviewedStatus(replaced) ?? statusByRule, replaced, seen);
      const made: Review = {
        subject,
        verdict,
        reviewer,
        at: at.toISOString(),
        statusByRule,
        ...(reason && { reason }),
      };
      const outcome: ReviewOutcome = {
        review: made,
        status: reviewedStatus(made) ?? statusByRule,
        ...(replaced && { replaced }),
      };
      return { target, outcome };
    });

    await draft.putEdges(
      checked.flatMap(({ target, outcome }) => ('score' in target ? decidedEdge(target, outcome) : [])),
    );
    for (const { target, outcome } of checked) if ('key' in target) await decideScene(draft, target, outcome.status);
    const outcomes = checked.map(({ outcome }) => outcome);
    await draft.putDocuments(
      REVIEW,
      outcomes.map((outcome): [string, Review] => [outcome.review.subject, outcome.review]),
    );
    return { outcomes };
  });
}

async function findScene(view: View, subject: string): Promise<Entity> {
  const scene = await findEntity(view, subject);
  if (scene?.kind === 'scene') return scene;
  throw new UserError('UNKNOWN_EDGE', `There is no edge or scene "${subject}".`, 'List them with `unseen edges`.');
}

function checkDecision(decision: Decision, status: Status, standing: Review | undefined, seen: Set<string>): void {
  const { subject, verdict, expectedStatus = status, expectedReviewer = standing?.reviewer } = decision;
  if (!REVIEW_VERDICTS.includes(verdict)) {
    throw new UserError('INVALID_VERDICT', `"${verdict}" is not a verdict.`, `Use ${REVIEW_VERDICTS.join(', ')}.`);
  }
  if (seen.has(subject))
    throw new UserError('REPEATED_SUBJECT', `${subject} is decided twice.`, 'Give each one verdict.');
  seen.add(subject);
  if (verdict === 'undo' && !standing) {
    throw new UserError('NOT_REVIEWED', `${subject} has no verdict to undo.`, 'Accept or reject it instead.');
  }
  if (expectedStatus !== status || expectedReviewer !== standing?.reviewer) {
    const by = standing ? `, by ${standing.reviewer}'s verdict of ${standing.at}` : '';
    throw new UserError(
      'ALREADY_DECIDED',
      `${subject} is ${status} now${by}.`,
      'Look again, and decide anew if you disagree.',
    );
  }
}

function decidedEdge({ reviewed, ...edge }: SimilarityEdge, { review: made, status }: ReviewOutcome): SimilarityEdge {
  return made.verdict === 'undo' ? { ...edge, status } : { ...edge, status, reviewed: true };
}

/** A member that someone took out with `unlink` stays out, whatever is decided about the scene. */
async function decideScene(draft: Draft, scene: Entity, status: Status): Promise<void> {
  const links = await draft.base.graph.getLinks(draft.base.at, {
    nodes: [scene.no],
    direction: 'in',
    kinds: ['scene'],
  });
  const changing = links.filter((link) => link.origin.type === 'SCAN' && link.status !== status);
  await draft.retireLinks(changing);
  await draft.addLinks(changing.map((link) => ({ ...link, status })));
}
