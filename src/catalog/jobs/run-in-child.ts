import { fork } from 'node:child_process';
import { constants, getPriority, setPriority } from 'node:os';
import type { Writable } from 'node:stream';
import { fileURLToPath } from 'node:url';
import { UserError } from '../../model/errors.js';
import type { JobOptions } from '../../model/progress.js';
import { errorOf, type Order, type Report } from './messages.js';

/** Processes run compiled code, also when this file is run from `src`. */
const CHILD_PATH = fileURLToPath(new URL('../../../dist/catalog/jobs/child.js', import.meta.url));

/** A task that does not reach a safe point by then is killed, which the write protocol makes safe too. */
const STOP_GRACE_MS = 2_000;

/**
 * Runs one task in a process of its own, so that it can neither stall the server nor take it down. It settles once
 * that process has ended; with `WORKER_DIED` if it ended without an answer.
 */
export function runInChild(
  order: Order,
  options: JobOptions & { output?: Writable; givesWay?: boolean } = {},
): Promise<unknown> {
  const { signal, onProgress, output, givesWay } = options;
  return new Promise((resolve, reject) => {
    signal?.throwIfAborted();
    const child = fork(CHILD_PATH, {
      execArgv: [],
      serialization: 'advanced',
      stdio: ['ignore', output ? 'pipe' : 'ignore', 'inherit', 'ipc'],
      // Ctrl+C must reach only the server, which then stops its tasks in order.
      detached: process.platform !== 'win32',
    });
    if (givesWay && child.pid)
      setPriority(child.pid, Math.max(getPriority(), constants.priority.PRIORITY_BELOW_NORMAL));
    let last: Report | undefined;
    let killing: NodeJS.Timeout | undefined;
    const stop = (): void => {
      child.send('stop', () => {});
      child.stdout?.destroy();
      killing = setTimeout(() => child.kill('SIGKILL'), STOP_GRACE_MS);
    };
    signal?.addEventListener('abort', stop);
    if (output) child.stdout!.pipe(output, { end: false });
    child.on('error', reject);
    child.on('message', (report: Report) => {
      if ('progress' in report) onProgress?.(report.progress);
      else last = report;
    });
    child.on('close', (status, killedBy) => {
      clearTimeout(killing);
      signal?.removeEventListener('abort', stop);
      if (last && 'result' in last) resolve(last.result);
      else if (signal?.aborted) reject(signal.reason);
      else reject(last && 'failure' in last ? errorOf(last.failure) : workerDied(`${killedBy ?? status}`));
    });
    child.send(order);
  });
}

export function workerDied(how: string): UserError {
  return new UserError(
    'WORKER_DIED',
    `The process that was doing the work ended before it had finished (${how}).`,
    'Try again. If it happens again, give the server more memory.',
  );
}
