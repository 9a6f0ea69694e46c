import type { Command } from 'commander';
import { type Catalog, openCatalog } from '../catalog/core/catalog.js';
import { DEFAULT_CATALOG_DIR } from '../model/command-line.js';
import { type Terminal, withoutCatalog } from './without-catalog.js';

/** What a command works with. */
export interface Session extends Terminal {
  catalog: Catalog;
}

/** Opens the catalog that the command line names, runs `work`, and closes it. Only commands that ingest may `create`. */
export async function withSession(
  command: Command,
  work: (session: Session) => Promise<void>,
  { create = false }: { create?: boolean } = {},
): Promise<void> {
  const catalog = await openCatalog({ dir: command.optsWithGlobals<{ catalog: string }>().catalog, create });
  try {
    await withoutCatalog(command, (terminal) => work({ ...terminal, catalog }));
  } finally {
    await catalog.close();
  }
}

/** What a suggested command needs in order to reach the same catalog. */
export function catalogArgs(command: Command): string[] {
  const { catalog } = command.optsWithGlobals<{ catalog: string }>();
  return catalog === DEFAULT_CATALOG_DIR ? [] : ['--catalog', catalog];
}
