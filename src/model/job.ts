import type { Verdict } from './audit.js';
import type { DocumentType } from './document.js';
import type { Progress } from './progress.js';

export type JobKind = 'ingest' | 'scan' | 'split' | 'audit';
export type JobState = 'QUEUED' | 'RUNNING' | 'SUCCEEDED' | 'FAILED' | 'CANCELLED';

export interface JobResult {
  /** What it did, in a sentence. */
  summary: string;
  revision: number;
  /** The split that it made or audited, as `name@version`. */
  split?: string;
  verdict?: Verdict;
}

/** Long work that a server does for a client. Times are ISO 8601, UTC. */
export interface Job {
  /** Later jobs have greater IDs. */
  id: string;
  kind: JobKind;
  /** The path or split that it is about. */
  subject?: string;
  state: JobState;
  createdBy: string;
  createdAt: string;
  startedAt?: string;
  finishedAt?: string;
  /** How often the process that ran it has died. */
  crashes: number;
  cancelRequested: boolean;
  /** The server that is running it. */
  runner?: string;
  progress?: Progress;
  result?: JobResult;
  /** Why it failed or, while it is queued, why it is waiting to be tried again. */
  error?: { code: string; message: string; remedy: string };
}

/** A record, not a versioned document: progress makes no revisions, and waits for no writer. */
export const JOB: DocumentType<Job> = { label: 'Job' };

export function isFinished({ state }: Job): boolean {
  return state !== 'QUEUED' && state !== 'RUNNING';
}
