import type { Command } from 'commander';
import { printJson, printLines } from './output.js';
import { ProgressBar } from './progress-bar.js';
import type { Session } from './session.js';

/** Runs a command that needs no catalog, with a progress bar and its result shown as asked. */
export async function withoutCatalog(
  command: Command,
  work: (session: Omit<Session, 'catalog'>) => Promise<void>,
): Promise<void> {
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
