// From a table of lineage to an exported split, beside the peers. See docs/benchmarks/catalog.md.
import { randomUUID } from 'node:crypto';
import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { parseArgs } from 'node:util';
import { formatCount } from '../../src/model/phrases.js';
import { withServices } from '../services/start-services.js';
import { writeLineageTable } from './lineage-table.js';
import { printHeading, printRow } from './markdown-table.js';
import { type Cost, describeMachine, EMBEDDED, measure, totalOf, UNSEEN } from './measure.js';
import { pythonWith } from './python.js';

const PEER_PACKAGES = ['pandas', 'networkx', 'scikit-learn'];
const FEWEST_ASSETS = 1000;
const WARM_UP_ASSETS = 30_000;

const { values: options } = parseArgs({
  options: { assets: { type: 'string', default: '100000' }, only: { type: 'string' } },
});
const assets = Number(options.assets);
if (!Number.isInteger(assets) || assets < FEWEST_ASSETS || ![undefined, 'embedded', 'neo4j'].includes(options.only)) {
  throw new Error('Usage: [--assets N, from 1000] [--only embedded|neo4j]');
}

const scratch = mkdtempSync(join(tmpdir(), 'unseen-benchmark-'));
const newPath = (): string => join(scratch, `benchmark-${randomUUID()}`);
const beside = (name: string): string => fileURLToPath(new URL(name, import.meta.url));

function aTable(size: number): string {
  const path = join(scratch, `lineage-${size}.csv`);
  writeLineageTable(path, size);
  return path;
}

function printTable(title: string, peer: [string, Cost], rows: [string, Cost][]): void {
  console.log(`\n${title}`);
  printHeading(['Process', 'Seconds', 'Times the peer', 'CPU seconds', 'Peak MB']);
  for (const [name, { seconds, cpuSeconds, peakMb }] of [peer, ...rows]) {
    const cells = [
      seconds.toFixed(1),
      (seconds / peer[1].seconds).toFixed(2),
      cpuSeconds.toFixed(1),
      peakMb.toFixed(0),
    ];
    printRow([name, ...cells]);
  }
}

async function compareEmbedded(table: string): Promise<void> {
  const python = pythonWith('catalog-peer', PEER_PACKAGES);
  const script = (path: string): Promise<Cost> => measure([python, beside('catalog-peer.py'), path, newPath()]);
  // Python compiles its packages on first use, and reads them from a cold disk.
  await script(aTable(FEWEST_ASSETS));
  const peer = await script(table);
  const catalog = newPath();
  const unseen = (...args: string[]): Promise<Cost> => measure([...UNSEEN, ...args, '--catalog', catalog], EMBEDDED);
  const steps = {
    ingest: await unseen('ingest', table),
    split: await unseen('split', 'main', '--ratios', 'train=80,val=10,test=10'),
    audit: await unseen('audit', '--split', 'main'),
    freeze: await unseen('freeze', 'main'),
    export: await unseen('export', 'main', '--format', 'manifest', '--out', newPath()),
  };
  printTable(
    'Embedded',
    ['pandas, networkx, scikit-learn', peer],
    [
      ...Object.entries(steps),
      ['ingest, split and export', totalOf([steps.ingest, steps.split, steps.export])],
      ['all five', totalOf(Object.values(steps))],
    ],
  );
}

function compareOnNeo4j(table: string): Promise<void> {
  return withServices(async (services) => {
    const env = { ...process.env, ...services.env };
    const bare = (path: string): Promise<Cost> => measure([process.execPath, beside('bare-neo4j.mjs'), path], env);
    const ingest = (path: string): Promise<Cost> => measure([...UNSEEN, 'ingest', path, '--catalog', newPath()], env);
    // A new Java process is several times slower until it has compiled what it runs.
    const warmUp = aTable(WARM_UP_ASSETS);
    for (const write of [bare, ingest]) await write(warmUp);
    printTable(
      `On ${services.description}`,
      ['bare UNWIND writes', await bare(table)],
      [['ingest', await ingest(table)]],
    );
  });
}

try {
  console.log(`${formatCount(assets)} assets on ${describeMachine()}`);
  const table = aTable(assets);
  if (options.only !== 'neo4j') await compareEmbedded(table);
  if (options.only !== 'embedded') await compareOnNeo4j(table);
} finally {
  rmSync(scratch, { recursive: true, force: true });
}
