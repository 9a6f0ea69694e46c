import { setImmediate as yieldToOthers } from 'node:timers/promises';
import type { ReadNotes } from '../../../model/delivery.js';
import type { PathCheck } from '../../../model/path-check.js';
import type { JobOptions, Progress } from '../../../model/progress.js';

const STEPS_BETWEEN_PAUSES = 128;

export interface InferContext extends JobOptions {
  catalogDir: string;
  collection: string;
  root: string;
  notes: ReadNotes;
  checkPath?: PathCheck;
}

/** Now and then reports progress, lets a server answer others, and stops if asked to. */
export async function pause({ onProgress, signal }: JobOptions, progress: Progress): Promise<void> {
  if (progress.done % STEPS_BETWEEN_PAUSES !== STEPS_BETWEEN_PAUSES - 1) return;
  onProgress?.(progress);
  await yieldToOthers();
  signal?.throwIfAborted();
}
