// The work that takes in a whole catalog, in the order that it is run, through each door that offers it.
import { createWriteStream } from 'node:fs';
import { pipeline } from 'node:stream/promises';
import { setTimeout as sleep } from 'node:timers/promises';
import type { Catalog } from '../../../src/index.js';
import type { Served } from './served.js';
import { SPLIT, type Unseen } from './subjects.js';

const POLL_MS = 20;

export interface Paths {
  table: string;
  /** Neither exists before its step. */
  exported: string;
  copied: string;
}

export interface Step {
  name: string;
  cli(paths: Paths): string[];
  library(unseen: Unseen, catalog: Catalog, paths: Paths): Promise<unknown>;
  graphql?(server: Served, paths: Paths): Promise<unknown>;
}

const INGEST: Step = {
  name: 'ingest',
  cli: ({ table }) => ['ingest', table],
  library: ({ ingest }, catalog, { table }) => ingest(catalog, table),
  graphql: (server, { table }) => runJob(server, `ingestStart(path: ${JSON.stringify(table)})`),
};

export const STEPS: Step[] = [
  INGEST,
  {
    name: 'split',
    cli: () => ['split', SPLIT],
    library: ({ createSplit }, catalog) => createSplit(catalog, SPLIT),
    graphql: (server) => runJob(server, `splitStart(name: "${SPLIT}")`),
  },
  {
    name: 'audit',
    cli: () => ['audit', '--split', SPLIT],
    library: ({ auditSplit }, catalog) => auditSplit(catalog, SPLIT),
    graphql: (server) => runJob(server, `auditStart(split: "${SPLIT}")`),
  },
  {
    name: 'freeze',
    cli: () => ['freeze', SPLIT],
    library: ({ freezeSplit }, catalog) => freezeSplit(catalog, SPLIT),
    graphql: (server) => server.ask(`mutation { splitFreeze(name: "${SPLIT}") { userErrors { message } } }`),
  },
  {
    name: 'export',
    cli: ({ exported }) => ['export', SPLIT, '--format', 'manifest', '--out', exported],
    library: ({ exportSplit }, catalog, { exported }) =>
      exportSplit(catalog, SPLIT, { format: 'manifest', out: exported }),
    async graphql(server, { exported }) {
      const { downloadUrl } = await server.ask<{ downloadUrl: string }>(
        `{ split(name: "${SPLIT}") { downloadUrl(file: MANIFEST_JSONL) } }`,
      );
      const response = await server.get(downloadUrl);
      if (response.statusCode !== 200) throw new Error(`The download gave status ${response.statusCode}.`);
      await pipeline(response, createWriteStream(exported));
    },
  },
  {
    name: 'group',
    cli: () => ['groups'],
    library: ({ listGroups }, catalog) => listGroups(catalog),
    graphql: (server) => server.ask('{ groups { totalCount } }'),
  },
  {
    name: 'verify',
    cli: ({ exported }) => ['verify', exported],
    library: ({ verifyExport }, _, { exported }) => verifyExport(exported),
  },
  { ...INGEST, name: 'reingest' },
  {
    name: 'copy',
    cli: ({ copied }) => ['copy', copied],
    library: ({ copyCatalog }, catalog, { copied }) => copyCatalog(catalog, copied),
  },
];

/** From a table to an audited, frozen, exported split. */
export const PIPELINE = ['ingest', 'split', 'audit', 'freeze', 'export'];

export function pathsOf(table: string, catalog: string): Paths {
  return { table, exported: `${catalog}-export`, copied: `${catalog}-copy` };
}

async function runJob({ ask }: Served, start: string): Promise<void> {
  const { job } = await ask<{ job: { id: string } }>(`mutation { ${start} { job { id } userErrors { message } } }`);
  for (;;) {
    const found = await ask<{ state: string }>(`{ job(id: "${job.id}") { state error { message } } }`);
    if (found.state === 'SUCCEEDED') return;
    if (found.state !== 'QUEUED' && found.state !== 'RUNNING')
      throw new Error(`${start} gave ${JSON.stringify(found)}`);
    await sleep(POLL_MS);
  }
}
