// How long each view of the web app takes to open on 1,000 assets and on 100,000. It needs Chromium on PATH.
// `npm run benchmark:web [-- --runs N --keep DIR --views PATTERN]`: with DIR, the catalogs are kept for the next run.
import { type ChildProcess, spawn } from 'node:child_process';
import { once } from 'node:events';
import { existsSync, mkdirSync, mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { parseArgs } from 'node:util';
import type { Page } from 'playwright-core';
import { valueFor } from '../../src/model/batches.js';
import { formatCount } from '../../src/model/phrases.js';
import { launchChromium } from '../../test/support/chromium.js';
import { printTable } from './markdown-table.js';
import { describeMachine, EMBEDDED, UNSEEN } from './measure.js';
import { makeCatalog, type OpenedView, viewsOf } from './web-catalog.js';

const SIZES = [1_000, 100_000] as const;
const { keep, runs, views } = parseArgs({
  options: { keep: { type: 'string' }, runs: { type: 'string', default: '3' }, views: { type: 'string', default: '' } },
}).values;

type Opening = 'later' | 'first' | 'atOnce';

/** A server on one of the catalogs, and each time that was measured on it. */
interface Subject {
  url: string;
  views: OpenedView[];
  /** Makes a revision, and gives its number. */
  change: () => Promise<number>;
  /** Milliseconds, by opening and view. */
  times: Map<string, number[]>;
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
  const ask = async <Data>(query: string): Promise<Data> => {
    const request = {
      method: 'POST',
      headers: { 'content-type': 'application/json' },
      body: JSON.stringify({ query }),
    };
    return ((await (await fetch(`${url}/graphql`, request)).json()) as { data: Data }).data;
  };
  const { edges } = await ask<{ edges: { nodes: [{ id: string }] } }>(
    '{ edges(filter: {statuses: PENDING}, first: 1) { nodes { id } } }',
  );
  const [{ id }] = edges.nodes;
  let isAccepted = false;
  return async () => {
    isAccepted = !isAccepted;
    const review = `{subject: "${id}", verdict: ${isAccepted ? 'ACCEPT' : 'UNDO'}}`;
    const mutation = `mutation { done: reviewsSubmit(reviews: ${review}) { revision } }`;
    return (await ask<{ done: { revision: number } }>(mutation)).done.revision;
  };
}

async function untilPrepared(url: string, revision: number): Promise<void> {
  const isPrepared = async (): Promise<boolean> =>
    (await (await fetch(`${url}/metrics`)).text()).includes(`\nunseen_prepared_revision ${revision}\n`);
  while (!(await isPrepared())) await sleep(200);
}

async function serve(assets: number): Promise<Subject> {
  const dir = join(work, `assets-${assets}`);
  if (!existsSync(dir)) await makeCatalog(dir, assets);
  const [node, cli] = UNSEEN;
  const args = [cli!, 'serve', '--port', '0', '--json', '--catalog', dir];
  const server = spawn(node!, args, { stdio: ['ignore', 'pipe', 2], env: EMBEDDED });
  servers.push(server);
  const { url } = JSON.parse((await once(server.stdout!, 'data'))[0]);
  const chosen = viewsOf(assets).filter(([name]) => new RegExp(views).test(name));
  return { url, views: chosen, change: await changerOf(url), times: new Map() };
}

/** Each view on one catalog and then on the other, so that whatever else the machine is doing slows both alike. */
async function openEach(page: Page, subjects: readonly Subject[], opening: Opening): Promise<void> {
  for (const place of subjects[0]!.views.keys()) {
    for (const { url, views: own, change, times } of subjects) {
      if (opening === 'atOnce') await change();
      valueFor(times, `${opening} ${place}`, () => []).push(await timeToOpen(page, url, own[place]!));
    }
  }
}

function medianOf(times: readonly number[]): number {
  return Math.round(times.toSorted((a, b) => a - b)[times.length >> 1]!);
}

const work = keep ?? mkdtempSync(join(tmpdir(), 'unseen-web-'));
mkdirSync(work, { recursive: true });
const servers: ChildProcess[] = [];
const browser = await launchChromium();
try {
  const page = await browser.newPage({ reducedMotion: 'reduce', viewport: { width: 1440, height: 900 } });
  page.setDefaultTimeout(180_000);
  const subjects: Subject[] = [];
  for (const assets of SIZES) subjects.push(await serve(assets));
  const catchUp = (): Promise<unknown> =>
    Promise.all(subjects.map(async ({ url, change }) => untilPrepared(url, await change())));
  // Fills the browser's cache of the app's own files, which are the same at any size.
  for (const { url } of subjects) await timeToOpen(page, url, ['Explorer', '/explorer', '.editor']);
  await catchUp();

  const catchingUp: number[] = [];
  for (let run = 1; run <= Number(runs); run++) {
    console.error(`Run ${run} of ${runs}.`);
    await openEach(page, subjects, 'atOnce');
    const changedAt = performance.now();
    await catchUp();
    catchingUp.push(performance.now() - changedAt);
    await openEach(page, subjects, 'first');
    await openEach(page, subjects, 'later');
  }
  console.log(`${describeMachine()}, Chromium ${browser.version()}. Milliseconds on 1,000 → on 100,000 assets.`);
  printTable(
    ['View', 'Later', 'Ratio', 'First, caught up', 'Ratio', 'First, at once', 'Ratio'],
    subjects[0]!.views.map(([name], place) => [
      name,
      ...(['later', 'first', 'atOnce'] satisfies Opening[]).flatMap((opening) => {
        const [small, large] = subjects.map(({ times }) => medianOf(times.get(`${opening} ${place}`)!));
        return [`${formatCount(small!)} → ${formatCount(large!)}`, (large! / small!).toFixed(1)];
      }),
    ]),
  );
  console.log(`\nCatching up with a change to 100,000 assets: ${formatCount(medianOf(catchingUp))}.`);
} finally {
  await browser.close();
  await Promise.all(servers.map((server) => server.kill() && once(server, 'exit')));
  if (!keep) rmSync(work, { recursive: true });
}
