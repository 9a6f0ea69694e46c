import { useRef, useState } from 'react';
import { formatCount } from '../../model/phrases.js';
import { ApiError } from '../api/client.js';
import { type ReviewInput, type Status, SubmitReviewsDocument } from '../api/generated.js';
import { refreshAll, useAction } from '../api/hooks.js';
import { useScope } from '../shell/scope.js';

export type Verdict = 'ACCEPT' | 'REJECT';

/** An edge or a scene, with the status that the reviewer saw. */
export interface Subject {
  id: string;
  status: Status;
}

export interface Verdicts {
  /** Gives whether it was recorded. A subject whose status someone has changed meanwhile refuses the whole batch. */
  decide: (subjects: Subject[], verdict: Verdict, what: string, reason: string) => Promise<boolean>;
  /** Takes back the last batch of this visit, and gives its subjects. */
  undo: () => Promise<Subject[]>;
  canUndo: boolean;
  isBusy: boolean;
  /** What was done last, in words. */
  message: string;
  error: Error | null;
}

export function useVerdicts(): Verdicts {
  const { viewer } = useScope();
  const action = useAction(SubmitReviewsDocument);
  const [batches, setBatches] = useState<{ subjects: Subject[]; what: string }[]>([]);
  const [message, setMessage] = useState('');
  // Not state: a second key can arrive before the next render.
  const isSending = useRef(false);

  /** The subjects with their new statuses. A refusal throws, and is shown from `action.error`. */
  async function send(subjects: Subject[], review: Omit<ReviewInput, 'subject'>): Promise<Subject[]> {
    isSending.current = true;
    const reviews = subjects.map(({ id, status }) => ({ ...review, subject: id, expectedStatus: status }));
    const { outcomes } = await action.mutateAsync({ reviews }).finally(() => (isSending.current = false));
    return outcomes!.map(({ status }, i) => ({ id: subjects[i]!.id, status }));
  }

  /** Passes over the subjects that someone has decided since: their verdicts are not this reviewer's to take back. */
  async function takeBack(subjects: Subject[]): Promise<Subject[]> {
    try {
      return await send(subjects, { verdict: 'UNDO', expectedReviewer: viewer.name });
    } catch (error) {
      const overtaken = new Set(error instanceof ApiError ? error.refusals.flatMap(({ index }) => index ?? []) : []);
      if (overtaken.size === 0) throw error;
      const rest = subjects.filter((_, index) => !overtaken.has(index));
      return rest.length > 0 ? takeBack(rest) : [];
    }
  }

  return {
    async decide(subjects, verdict, what, reason) {
      if (isSending.current) return false;
      const decided = await send(subjects, { verdict, reason: reason.trim() || undefined }).catch(() => undefined);
      if (!decided) return false;
      setBatches((earlier) => [...earlier, { subjects: decided, what }]);
      setMessage(`${verdict === 'ACCEPT' ? 'Accepted' : 'Rejected'} ${what}.`);
      return true;
    },
    async undo() {
      const last = batches.at(-1);
      if (!last || isSending.current) return [];
      const undone = await takeBack(last.subjects).catch(() => undefined);
      if (!undone) return [];
      setBatches((earlier) => earlier.filter((batch) => batch !== last));
      await refreshAll();
      setMessage(afterUndo(last.what, undone.length, last.subjects.length - undone.length));
      return last.subjects;
    },
    canUndo: batches.length > 0,
    isBusy: action.isPending,
    message,
    error: action.error,
  };
}

function afterUndo(what: string, undone: number, overtaken: number): string {
  if (undone === 0) return `Someone has decided ${what} since, so there was nothing to undo.`;
  const rest = overtaken > 0 ? `, but for ${formatCount(overtaken)} that someone has decided since` : '';
  return `Undid the verdict on ${what}${rest}.`;
}
