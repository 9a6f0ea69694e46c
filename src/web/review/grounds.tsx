import type { ReactNode } from 'react';
import { formatCount } from '../../model/phrases.js';
import type { VerdictFragment } from '../api/generated.js';
import { To } from '../ui/links.js';
import { inWords } from '../ui/names.js';
import { When } from '../ui/page.js';

const MOST_VERDICTS = 3;
const MOST_GROUPS = 4;

/** What a verdict would rest on, and what it would do. */
export function Grounds({ evidence, outcome }: { evidence: ReactNode; outcome: ReactNode }): ReactNode {
  return (
    <div className="grounds" aria-live="polite">
      <div>
        <h3>Evidence</h3>
        {evidence}
      </div>
      <div>
        <h3>What it would merge</h3>
        {outcome}
      </div>
    </div>
  );
}

/** The last verdicts on an edge or a scene. */
export function History({ reviews }: { reviews: readonly VerdictFragment[] }): ReactNode {
  return reviews.slice(-MOST_VERDICTS).map(({ verdict, reviewer, at, reason }) => (
    <p key={at} className="muted">
      {inWords(verdict)} by {reviewer}, <When at={at} />
      {reason && `: ${reason}`}
    </p>
  ));
}

/** A group of one has no more to show than the picture above. */
export function GroupLinks({ groups }: { groups: readonly { id: string; size: number }[] }): ReactNode {
  return groups
    .filter(({ size }) => size > 1)
    .slice(0, MOST_GROUPS)
    .map(({ id, size }) => (
      <To key={id} className="badge plain" path="/group" params={{ id }}>
        Group of {formatCount(size)}
      </To>
    ));
}
