import { Check, X } from 'lucide-react';
import { type ReactNode, useRef } from 'react';
import { useScope } from '../shell/scope.js';
import { useKeys } from '../ui/use-keys.js';
import type { Subject, Verdict, Verdicts } from './use-verdicts.js';

export interface Handling {
  verdicts: Verdicts;
  onDecided: () => void;
  onSkip: () => void;
}

export function DecisionBar(props: { subject: Subject; what: string } & Handling): ReactNode {
  const { subject, what, verdicts, onDecided, onSkip } = props;
  const mayReview = useScope().may('REVIEWER');
  const reason = useRef<HTMLInputElement>(null);

  async function decide(verdict: Verdict): Promise<void> {
    if (mayReview && (await verdicts.decide([subject], verdict, what, reason.current!.value))) onDecided();
  }
  useKeys({ a: () => decide('ACCEPT'), r: () => decide('REJECT'), n: () => reason.current!.focus() });

  return (
    <div className="decision row" aria-busy={verdicts.isBusy}>
      <div className="with-key grow">
        <input
          ref={reason}
          aria-label="Reason"
          aria-keyshortcuts="N"
          placeholder={mayReview ? 'Reason, if any. Enter returns to the keys' : 'Verdicts need the reviewer role'}
          disabled={!mayReview}
          onKeyDown={({ key, currentTarget }) => ['Enter', 'Escape'].includes(key) && currentTarget.blur()}
        />
        <kbd>N</kbd>
      </div>
      <button type="button" className="button" aria-keyshortcuts="S" onClick={onSkip}>
        Skip <kbd>S</kbd>
      </button>
      <button
        type="button"
        className="button"
        aria-keyshortcuts="R"
        disabled={!mayReview}
        onClick={() => decide('REJECT')}
      >
        <X /> Reject <kbd>R</kbd>
      </button>
      <button
        type="button"
        className="button primary"
        aria-keyshortcuts="A"
        disabled={!mayReview}
        onClick={() => decide('ACCEPT')}
      >
        <Check /> Accept <kbd>A</kbd>
      </button>
    </div>
  );
}
