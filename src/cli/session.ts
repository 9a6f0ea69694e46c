import type { Command } from 'commander';
import { type Catalog, openCatalog } from '../catalog/core/catalog.js';
import type { JobOptions } from '../model/progress.js';
import { printJson, printLines } from './output.js';
import { ProgressBar } from './progress-bar.js';

/** What a command works with. */
export interface Session {
  catalog: Catalog;
  json: boolean;
  /** To spread into a use case's options. */
  job: JobOptions;
  /** Prints one result: as it is with `--json`, else as the lines that `describe` gives. */
  show<Result>(result: Result, describe: (result: Result) => string[]): Promise<void>;
}

/** Opens the catalog that the command line names, runs `work`, and closes it. Only commands that ingest may `create`. */
export async function withSession(
  command: Command,
  work: (session: Session) => Promise<void>,
  { create = false }: { create?: boolean } = {},
): Promise<void> {
  const { catalog: dir, json = false } = command.optsWithGlobals<{ catalog: string; json?: boolean }>();
  const catalog = await openCatalog({ dir, create });
  const bar = new ProgressBar();
  try {
    await work({
      catalog,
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
    await catalog.close();
  }
}
