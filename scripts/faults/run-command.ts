import { type ChildProcess, spawn } from 'node:child_process';
import { once } from 'node:events';
import { createInterface } from 'node:readline';
import type { Readable } from 'node:stream';
import { text } from 'node:stream/consumers';
import { fileURLToPath } from 'node:url';

const CLI = fileURLToPath(new URL('../../dist/cli/main.js', import.meta.url));
const PAUSER = new URL('pause-at-write.mjs', import.meta.url).href;
const BLOCKS_PER_KIB = 2;

/** What goes wrong while a command runs. */
export interface Fault {
  /** Before which of its writes the command waits while `strike` runs. */
  atWrite?: number;
  /** Counts only its writes to the server at this port. */
  toPort?: number;
  /** Or how long after its start `strike` runs, whatever it is doing. */
  afterMs?: number;
  strike?(command: ChildProcess): unknown;
  /** No file may grow beyond this, as on a disk that is full. */
  mostFileKib?: number;
}

export interface Outcome {
  /** Null if it was killed. */
  status: number | null;
  /** The code of its refusal. */
  code?: string;
  stderr: string;
  writes: number;
  durationMs: number;
}

/** Runs the built CLI. */
export async function runCommand(args: readonly string[], env: NodeJS.ProcessEnv, fault: Fault = {}): Promise<Outcome> {
  const started = performance.now();
  const limit = fault.mostFileKib === undefined ? '' : `ulimit -f ${fault.mostFileKib * BLOCKS_PER_KIB};`;
  const command = spawn(
    'sh',
    ['-c', `${limit} exec "$@"`, 'sh', process.execPath, '--import', PAUSER, CLI, ...args, '--json'],
    {
      env: { ...env, PAUSE_AT_WRITE: String(fault.atWrite), PAUSE_AT_PORT: String(fault.toPort) },
      stdio: ['pipe', 'pipe', 'pipe', 'pipe'],
    },
  );
  const timer = fault.afterMs === undefined ? undefined : setTimeout(() => fault.strike?.(command), fault.afterMs);
  const ended = Promise.all([text(command.stdout), text(command.stderr), once(command, 'close')]);
  let writes = 0;
  for await (const report of createInterface(command.stdio[3] as Readable)) {
    if (report !== 'paused') writes = Number(report);
    else {
      try {
        await fault.strike?.(command);
      } finally {
        command.stdin.destroy();
      }
    }
  }
  const [stdout, stderr, [status]] = await ended;
  clearTimeout(timer);
  const code = /"error":\{"code":"(\w+)"/.exec(stdout)?.[1];
  return { status, code, stderr, writes, durationMs: performance.now() - started };
}
