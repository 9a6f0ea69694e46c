import { execFile } from 'node:child_process';
import { fileURLToPath } from 'node:url';
import { scratchPath } from './scratch.js';

export const CLI_PATH = fileURLToPath(new URL('../../dist/cli/main.js', import.meta.url));

export interface CliResult {
  status: number;
  stdout: string;
  stderr: string;
  /** Stdout as JSON Lines, and its first value. */
  readonly lines: any[];
  readonly json: any;
}

/** Runs the built `unseen` binary against one new catalog, on the deployment that the environment names. */
export function aCli(catalog = scratchPath(), env = process.env) {
  const run = (...args: string[]) =>
    new Promise<CliResult>((resolve) => {
      const argv = [CLI_PATH, ...args, '--catalog', catalog];
      execFile(process.execPath, argv, { env, maxBuffer: 2 ** 28 }, (error, stdout, stderr) => {
        resolve({
          status: error ? Number(error.code) : 0,
          stdout,
          stderr,
          get lines() {
            return stdout
              .split('\n')
              .filter(Boolean)
              .map((line) => JSON.parse(line));
          },
          get json() {
            return this.lines[0];
          },
        });
      });
    });
  return Object.assign(run, { catalog });
}
