import type { ReactNode } from 'react';
import type { Status } from '../api/generated.js';
import { inWords } from './controls.js';
import { Badge, type Tone } from './page.js';

const TONES: Record<Status, Tone> = { CONFIRMED: 'info', PENDING: 'warn', REJECTED: 'plain' };

/** Whether a link or an edge is believed. */
export function StatusBadge({ status }: { status: Status }): ReactNode {
  return <Badge tone={TONES[status]}>{inWords(status)}</Badge>;
}
