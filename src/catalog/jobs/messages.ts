import { UserError } from '../../model/errors.js';
import type { Progress } from '../../model/progress.js';
import type { StoreLocation } from '../../stores/open-stores.js';
import { BatchError, type ItemError } from '../core/refusals.js';
import type { Call } from './tasks.js';

/** The first message to a task's process. Any later one asks it to stop. */
export interface Order {
  location: StoreLocation;
  mediaRoots: readonly string[];
  hideIdentities: boolean;
  call: Call;
}

export type Report = { progress: Progress } | { result: unknown } | { failure: Failure };

/** An error as it crosses between processes, which keep no classes. */
export type Failure =
  | { items: { index: number; error: Failure }[] }
  | { code: string; message: string; remedy: string }
  | { stack: string };

export function failureOf(error: unknown): Failure {
  if (error instanceof BatchError) {
    return { items: error.items.map((item) => ({ index: item.index, error: failureOf(item.error) })) };
  }
  if (error instanceof UserError) return { code: error.code, message: error.message, remedy: error.remedy };
  return { stack: (error as Error).stack ?? String(error) };
}

export function errorOf(failure: Failure): Error {
  if ('stack' in failure) return new Error(failure.stack);
  if ('code' in failure) return new UserError(failure.code, failure.message, failure.remedy);
  const items = failure.items.map(({ index, error }) => ({ index, error: errorOf(error) }));
  return new BatchError(items as [ItemError, ...ItemError[]]);
}
