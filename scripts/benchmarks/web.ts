// How long each view of the web app takes to open on 1,000 assets and on 100,000. It needs Chromium on PATH.
// `npm run benchmark:web [-- --runs N --keep DIR]`: with DIR, the two catalogs are kept there for the next run.
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { existsSync, mkdirSync, mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { parseArgs } from 'node:util';
import type { Page } from 'playwright-core';
import { openCatalog } from '../../src/catalog/core/catalog.js';
import { writeRevision } from '../../src/catalog/core/draft.js';
import { findAssets } from '../../src/catalog/core/nodes.js';
import { ingest } from '../../src/catalog/ingest/ingest.js';
import { createSplit } from '../../src/catalog/splits/index.js';
import { edgeId } from '../../src/model/edge.js';
import { groupId } from '../../src/model/group.js';
import { formatCount } from '../../src/model/phrases.js';
import { seededRandom } from '../../src/model/random.js';
import { launchChromium } from '../../test/support/chromium.js';
import { assetIdAt, writeLineageTable } from './lineage-table.js';
import { describeMachine, UNSEEN } from './measure.js';

const SIZES = [1_000, 100_000];
const { keep, runs } = parseArgs({
  options: { keep: { type: 'string' }, runs: { type: 'string', default: '3' } },
}).values;
const RUNS = Number(runs);

/** Each view's address, and what is on the page once it has opened. The first tenth of the assets are one recording. */
function viewsOf(assets: number): [name: string, address: string, shown: string][] {
  const [first, second, last] = [0, assets / 10 - 1, assets - 1].map(assetIdAt);
  const largest = `/group?id=${groupId(first!)}`;
  return [
    ['Overview', '/', '[aria-label=Findings]'],
    ['Review', '/review', '.decision'],
    ['Score bands', '/review?tab=bands', '.queue li'],
    ['Assets', '/assets', '.tile'],
    ['Assets, searched', `/assets?q=${last}`, '.tile'],
    ['Asset', `/asset?id=${first}`, '.chain li'],
    ['Groups', '/groups', '.tile'],
    ['Largest group: its members', largest, '.tile'],
    ['Largest group: its graph', largest, '.graph-canvas[aria-busy=false]'],
    ['Why, of two assets', `/why?a=${first}&b=${second}`, '.path'],
    ['Why, in a split', `/why?ask=placed&a=${last}`, '[aria-label=Placement]'],
    ['Splits', '/splits', 'tbody tr'],
    ['Split', '/split?split=main', '.download'],
    ['New split, with its preview', '/splits/new', '[aria-label=Preview]'],
    ['Compare', '/splits/compare?split=main&from=other@1', 'tbody tr'],
    ['Explorer', '/explorer', '.editor'],
  ];
}

/** Records with lineage, in two splits. One in ten is in a pending copy. */
async function makeCatalog(dir: string, assets: number): Promise<void> {
  writeLineageTable(`${dir}.csv`, assets);
  const catalog = await openCatalog({ dir });
  await ingest(catalog, `${dir}.csv`, {});
  await createSplit(catalog, 'main', {});
  await createSplit(catalog, 'other', { seed: 2 });
  await writeRevision(catalog, { action: 'scan' }, async (draft) => {
    const random = seededRandom(1);
    const ids = Array.from({ length: assets / 10 }, (_, i) => assetIdAt(assets / 2 + i * 5));
    const ends = await findAssets(draft.base, ids);
    const found = { kind: 'COPY', status: 'PENDING', method: 'made-up', version: '1', evidence: 'cropped' } as const;
    const edges = ends.splice(ends.length / 2).map((b, i) => {
      return { ...found, id: edgeId(ends[i]!, b!), a: ends[i]!.no, b: b!.no, score: 0.5 + random() / 2 };
    });
    await draft.putEdges(edges);
    return {};
  });
  await catalog.close();
}

/** Milliseconds from the start of a page load until the view shows its content. */
async function timeToOpen(page: Page, url: string, shown: string): Promise<number> {
  await page.goto(url, { waitUntil: 'commit' });
  const time = await page.waitForFunction((selector) => document.querySelector(selector) && performance.now(), shown);
  return (await time.jsonValue())!;
}

/** By view: its first opening on a new server, and the median of the later ones. */
async function timeViews(page: Page, dir: string, assets: number): Promise<[first: number, later: number][]> {
  const [node, cli] = UNSEEN;
  const server = spawn(node!, [cli!, 'serve', '--port', '0', '--json', '--catalog', dir], {
    stdio: ['ignore', 'pipe', 2],
  });
  try {
    const { url } = JSON.parse((await once(server.stdout!, 'data'))[0]);
    // Fills the browser's cache of the app's own files, which are the same at any size.
    await timeToOpen(page, new URL('/explorer', url).href, '.editor');
    const figures: [number, number][] = [];
    for (const [, address, shown] of viewsOf(assets)) {
      const times: number[] = [];
      for (let run = 0; run <= RUNS; run++) {
        times.push(await timeToOpen(page, new URL(address, url).href, shown));
        // What a view goes on to load must not be charged to the next.
        await page.waitForFunction(() => !document.querySelector('[aria-busy=true]'));
        await page.goto('about:blank');
      }
      figures.push([times[0]!, times.slice(1).sort((a, b) => a - b)[RUNS >> 1]!]);
    }
    return figures;
  } finally {
    server.kill();
    await once(server, 'exit');
  }
}

const work = keep ?? mkdtempSync(join(tmpdir(), 'unseen-web-'));
mkdirSync(work, { recursive: true });
const browser = await launchChromium();
try {
  const page = await browser.newPage({ reducedMotion: 'reduce', viewport: { width: 1440, height: 900 } });
  page.setDefaultTimeout(180_000);
  const results: [number, number][][] = [];
  for (const assets of SIZES) {
    const dir = join(work, `assets-${assets}`);
    if (!existsSync(dir)) await makeCatalog(dir, assets);
    results.push(await timeViews(page, dir, assets));
  }
  const sizes = SIZES.map(formatCount).join(' | ');
  console.log(`${describeMachine()}, Chromium ${browser.version()}. Milliseconds.\n`);
  console.log(`| View | ${sizes} | Ratio | First opening: ${sizes} | Ratio |\n| --- |${' ---: |'.repeat(6)}`);
  viewsOf(SIZES[0]!).forEach(([name], view) => {
    const cells = [1, 0].flatMap((column) => {
      const [small, large] = results.map((figures) => figures[view]![column]!) as [number, number];
      return [formatCount(Math.round(small)), formatCount(Math.round(large)), (large / small).toFixed(1)];
    });
    console.log(`| ${name} | ${cells.join(' | ')} |`);
  });
} finally {
  await browser.close();
  if (!keep) rmSync(work, { recursive: true });
}
