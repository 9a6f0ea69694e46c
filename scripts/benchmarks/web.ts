// How long each view of the web app takes to open on 1,000 assets and on 100,000. It needs Chromium on PATH.
// `npm run benchmark:web [-- --runs N --keep DIR --views PATTERN]`: with DIR, the catalogs are kept for the next run.
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { existsSync, mkdirSync, mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { parseArgs } from 'node:util';
import type { Page } from 'playwright-core';
import { formatCount } from '../../src/model/phrases.js';
import { launchChromium } from '../../test/support/chromium.js';
import { printTable } from './markdown-table.js';
import { describeMachine, EMBEDDED, UNSEEN } from './measure.js';
import { makeCatalog, type OpenedView, viewsOf } from './web-catalog.js';

const SIZES = [1_000, 100_000] as const;
const { keep, runs, views } = parseArgs({
  options: { keep: { type: 'string' }, runs: { type: 'string', default: '3' }, views: { type: 'string', default: '' } },
}).values;
const chosenViews = (assets: number): OpenedView[] => viewsOf(assets).filter(([name]) => new RegExp(views).test(name));

/** Milliseconds by view, but for the first, which is how long the server took to catch up with a change. */
interface Run {
  catchingUp: number;
  /** Each view straight after a change of its own. */
  atOnce: number[];
  /** The first opening after a change, once the server has caught up. */
  first: number[];
  later: number[];
}

/** Milliseconds from the start of a page load until the view shows its content. */
async function timeToOpen(page: Page, url: string, [, address, shown]: OpenedView): Promise<number> {
  await page.goto(new URL(address, url).href, { waitUntil: 'commit' });
  const time = await page.waitForFunction((selector) => document.querySelector(selector) && performance.now(), shown);
  // What a view goes on to load must not be charged to the next.
  await page.waitForFunction(() => !document.querySelector('[aria-busy=true]'));
  const ms = (await time.jsonValue())!;
  await page.goto('about:blank');
  return ms;
}

/** Accepts a pending copy, which merges two groups, or undoes that. Gives the new revision. */
async function changerOf(url: string): Promise<() => Promise<number>> {
  const ask = async (query: string): Promise<Record<string, never>> => {
    const request = { method: 'POST', headers: { 'content-type': 'application/json' }, body: JSON.stringify({ query }) };
    return ((await (await fetch(`${url}/graphql`, request)).json()) as { data: Record<string, never> }).data;
  };
  const { edges } = await ask('{ edges(filter: {statuses: PENDING}, first: 1) { nodes { id } } }');
  const [{ id }] = edges!['nodes'] as [{ id: string }];
  let isAccepted = false;
  return async () => {
    isAccepted = !isAccepted;
    const review = `{subject: "${id}", verdict: ${isAccepted ? 'ACCEPT' : 'UNDO'}}`;
    return (await ask(`mutation { reviewsSubmit(reviews: ${review}) { revision } }`)).reviewsSubmit!['revision'];
  };
}

async function untilPrepared(url: string, revision: number): Promise<void> {
  const isPrepared = async (): Promise<boolean> =>
    (await (await fetch(`${url}/metrics`)).text()).includes(`\nunseen_prepared_revision ${revision}\n`);
  while (!(await isPrepared())) await sleep(200);
}

async function timeViews(page: Page, dir: string, assets: number): Promise<Run[]> {
  const [node, cli] = UNSEEN;
  const args = [cli!, 'serve', '--port', '0', '--json', '--catalog', dir];
  const server = spawn(node!, args, { stdio: ['ignore', 'pipe', 2], env: EMBEDDED });
  try {
    const { url } = JSON.parse((await once(server.stdout!, 'data'))[0]);
    const change = await changerOf(url);
    const openEach = async (before?: () => Promise<unknown>): Promise<number[]> => {
      const times: number[] = [];
      for (const view of chosenViews(assets)) {
        await before?.();
        times.push(await timeToOpen(page, url, view));
      }
      return times;
    };
    // Fills the browser's cache of the app's own files, which are the same at any size.
    await timeToOpen(page, url, ['Explorer', '/explorer', '.editor']);
    await untilPrepared(url, await change());
    const results: Run[] = [];
    for (let run = 0; run < Number(runs); run++) {
      const atOnce = await openEach(change);
      const changedAt = performance.now();
      await untilPrepared(url, await change());
      results.push({ catchingUp: performance.now() - changedAt, atOnce, first: await openEach(), later: await openEach() });
    }
    return results;
  } finally {
    server.kill();
    await once(server, 'exit');
  }
}

function medianOf(results: readonly Run[], read: (run: Run) => number): number {
  return Math.round(results.map(read).sort((a, b) => a - b)[results.length >> 1]!);
}

const work = keep ?? mkdtempSync(join(tmpdir(), 'unseen-web-'));
mkdirSync(work, { recursive: true });
const browser = await launchChromium();
try {
  const page = await browser.newPage({ reducedMotion: 'reduce', viewport: { width: 1440, height: 900 } });
  page.setDefaultTimeout(120_000);
  const results: Run[][] = [];
  for (const assets of SIZES) {
    const dir = join(work, `assets-${assets}`);
    if (!existsSync(dir)) await makeCatalog(dir, assets);
    results.push(await timeViews(page, dir, assets));
  }
  const [small, large] = results as [Run[], Run[]];
  console.log(`${describeMachine()}, Chromium ${browser.version()}. Milliseconds on 1,000 → on 100,000 assets.`);
  printTable(
    ['View', 'Later', 'Ratio', 'First, caught up', 'Ratio', 'First, at once', 'Ratio'],
    chosenViews(SIZES[0]).map(([name], view) => [
      name,
      ...(['later', 'first', 'atOnce'] as const).flatMap((opening) => {
        const [from, to] = [small, large].map((each) => medianOf(each, (run) => run[opening][view]!));
        return [`${formatCount(from!)} → ${formatCount(to!)}`, (to! / from!).toFixed(1)];
      }),
    ]),
  );
  console.log(`\nCatching up with a change to 100,000 assets: ${formatCount(medianOf(large, (run) => run.catchingUp))}.`);
} finally {
  await browser.close();
  if (!keep) rmSync(work, { recursive: true });
}
