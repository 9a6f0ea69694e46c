import { useRef, useState } from 'react';
import { type ReviewInput, type Status, SubmitReviewsDocument } from '../api/generated.js';
import { refreshAll, useAction } from '../api/hooks.js';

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
  const action = useAction(SubmitReviewsDocument);
  const [batches, setBatches] = useState<{ subjects: Subject[]; what: string }[]>([]);
  const [message, setMessage] = useState('');
  // Not state: a second key can arrive before the next render.
  const isSending = useRef(false);

  async function send(subjects: Subject[], review: Omit<ReviewInput, 'subject'>): Promise<Subject[] | undefined> {
    if (isSending.current) return undefined;
    isSending.current = true;
    const reviews = subjects.map(({ id, status }) => ({ ...review, subject: id, expectedStatus: status }));
    // The refusal is shown from `action.error`.
    const payload = await action.mutateAsync({ reviews }).catch(() => undefined);
    isSending.current = false;
    return payload?.outcomes?.map(({ status }, i) => ({ id: subjects[i]!.id, status }));
  }

  return {
    async decide(subjects, verdict, what, reason) {
      const decided = await send(subjects, { verdict, reason: reason.trim() || undefined });
      if (!decided) return false;
      setBatches((earlier) => [...earlier, { subjects: decided, what }]);
      setMessage(`${verdict === 'ACCEPT' ? 'Accepted' : 'Rejected'} ${what}.`);
      return true;
    },
    async undo() {
      const last = batches.at(-1);
      if (!last || isSending.current) return [];
      const undone = await send(last.subjects, { verdict: 'UNDO' });
      if (!undone) return [];
      setBatches((earlier) => earlier.filter((batch) => batch !== last));
      await refreshAll();
      setMessage(`Undid the verdict on ${last.what}.`);
      return undone;
    },
    canUndo: batches.length > 0,
    isBusy: action.isPending,
    message,
    error: action.error,
  };
}
