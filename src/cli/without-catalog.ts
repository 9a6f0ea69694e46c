import type { Command } from 'commander';
import type { JobOptions } from '../model/progress.js';
import { printJson, printLines } from './output.js';
import { ProgressBar } from './progress-bar.js';

/** How a command talks to its user. */
export interface Terminal {
  json: boolean;
  /** To spread into a use case's options. */
  job: JobOptions;
  /** Prints one result: as it is with `--json`, else as the lines that `describe` gives. */
  show<Result>(result: Result, describe: (result: Result) => string[]): Promise<void>;
}

/** Runs a command that needs no catalog, with a progress bar and its result shown as asked. */
export async function withoutCatalog(command: Command, work: (terminal: Terminal) => Promise<void>): Promise<void> {
  const { json = false } = command.optsWithGlobals<{ json?: boolean }>();
  const bar = new ProgressBar();
  try {
    await work({
      json,
      job: { onProgress: bar.update },
      async show(result, describe) {
        bar.stop();
        if (json) await printJson(result);
        else printLines(describe(result));
      },
    });
  } finally {
    bar.stop();
  }
}
