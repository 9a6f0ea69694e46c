import { Lock } from 'lucide-react';
import type { ReactNode } from 'react';
import type { SplitState, Status } from '../api/generated.js';
import { inWords } from './names.js';
import { Badge, type Tone } from './page.js';

const TONES: Record<Status, Tone> = { CONFIRMED: 'info', PENDING: 'warn', REJECTED: 'plain' };

/** Whether a link or an edge is believed. */
export function StatusBadge({ status }: { status: Status }): ReactNode {
  return <Badge tone={TONES[status]}>{inWords(status)}</Badge>;
}

/** Whether a split can still change. */
export function StateBadge({ state }: { state: SplitState }): ReactNode {
  return (
    <Badge tone={state === 'FROZEN' ? 'info' : 'plain'}>
      {state === 'FROZEN' && <Lock />}
      {inWords(state)}
    </Badge>
  );
}
