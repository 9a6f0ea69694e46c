// Edited copies, found by Unseen and by its peers in the same files. See docs/benchmarks/copies.md.
import { mkdtempSync, readFileSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { parseArgs } from 'node:util';
import { formatCount } from '../../../src/model/phrases.js';
import { printTable } from '../markdown-table.js';
import { type Cost, describeMachine, EMBEDDED, measure, UNSEEN } from '../measure.js';
import { pythonWith } from '../python.js';
import { listPictures, makeCopies } from './make-copies.js';
import { edgesIn } from './read-edges.js';
import { type FoundPair, type Recall, type Score, scorePairs } from './score.js';

const PEERS = new Map([
  ['pdq', 'PDQ, eight orientations'],
  ['cnn', 'imagededup CNN'],
  ['phash', 'imagededup PHash'],
  ['cleanvision', 'CleanVision'],
  ['perception', 'perception (SIFT)'],
]);
const PEER_PACKAGES = ['imagededup', 'timm', 'pdqhash', 'cleanvision', 'perception[approximate-deduplication]'];
const PEER_SCRIPT = fileURLToPath(new URL('peers.py', import.meta.url));

const { values: options, positionals: folders } = parseArgs({
  allowPositionals: true,
  options: {
    copies: { type: 'string', default: '1000' },
    mosaics: { type: 'string', default: '25' },
    seed: { type: 'string', default: '1' },
    runs: { type: 'string', default: '1' },
    peers: { type: 'string', default: 'pdq,cnn' },
    python: { type: 'string' },
  },
});
const [copies, mosaics, seed, runCount] = [
  Number(options.copies),
  Number(options.mosaics),
  Number(options.seed),
  Number(options.runs),
];
const peers = { all: [...PEERS.keys()], none: [] }[options.peers] ?? options.peers.split(',');
if (
  folders.length === 0 ||
  ![copies, mosaics, seed, runCount].every(Number.isInteger) ||
  !peers.every((peer) => PEERS.has(peer))
) {
  const names = [...PEERS.keys()].join();
  throw new Error(
    `Usage: FOLDER... [--copies N] [--mosaics N] [--seed N] [--runs N] [--peers all|none|${names}] [--python PATH]`,
  );
}

const scratch = mkdtempSync(join(tmpdir(), 'unseen-benchmark-'));
const dataset = join(scratch, 'photos');

async function runUnseen(): Promise<{ cost: Cost; found: FoundPair[] }> {
  const catalog = mkdtempSync(join(scratch, 'catalog-'));
  // An audit that finds leaks exits with 1 or 3, and only 2 is a failure.
  const audit = [...UNSEEN, 'audit', dataset, '--catalog', catalog];
  const cost = await measure(['sh', '-c', '"$@"; test $? -ne 2', 'sh', ...audit], EMBEDDED);
  return { cost, found: edgesIn(catalog) };
}

async function runPeer(name: string): Promise<{ cost: Cost; found: FoundPair[] }> {
  const python = options.python ?? pythonWith('copies-peers', PEER_PACKAGES);
  const out = join(scratch, `${name}.json`);
  const cost = await measure([python, PEER_SCRIPT, name, dataset, out]);
  return { cost, found: JSON.parse(readFileSync(out, 'utf8')) };
}

function shareOf(recall: Recall, count: keyof Recall, decimals = 0): string {
  return recall.planted > 0 ? `${((100 * recall[count]) / recall.planted).toFixed(decimals)}%` : '';
}

function describeFalse({ falsePairs }: Score, isOurs: boolean): string {
  const confirmed = falsePairs.filter(({ status }) => status === 'CONFIRMED').length;
  return isOurs ? `${confirmed} confirmed, ${falsePairs.length - confirmed} pending` : formatCount(falsePairs.length);
}

try {
  const photos = listPictures(folders);
  const planted = await makeCopies(photos, dataset, { copies, mosaics, seed, longestSide: 640 });
  console.log(
    `${formatCount(photos.length)} photos, ${formatCount(copies)} copies and ${mosaics} mosaics on ${describeMachine()}`,
  );
  const tools = [
    { tool: 'Unseen `audit`', run: runUnseen },
    ...peers.map((name) => ({ tool: PEERS.get(name)!, run: () => runPeer(name) })),
  ];
  // The tools take turns, so that a change in the machine's load falls on all of them.
  const results = tools.map((): { cost: Cost; found: FoundPair[] }[] => []);
  for (let turn = 0; turn < runCount; turn++) for (const [i, { run }] of tools.entries()) results[i]!.push(await run());
  const runs = tools.map(({ tool }, i) => ({
    tool,
    ...results[i]!.sort((a, b) => a.cost.seconds - b.cost.seconds)[runCount >> 1]!,
  }));

  const scores = runs.map(({ found }) => scorePairs(planted, found));
  printTable(
    ['Tool', 'Copies found', 'Confirmed', 'Other pairs', 'Seconds', 'CPU seconds', 'Peak MB'],
    runs.map(({ tool, cost }, i) => [
      tool,
      shareOf(scores[i]!.copies, 'found', 1),
      i === 0 ? shareOf(scores[i]!.copies, 'confirmed', 1) : '',
      describeFalse(scores[i]!, i === 0),
      cost.seconds.toFixed(1),
      cost.cpuSeconds.toFixed(1),
      cost.peakMb.toFixed(0),
    ]),
  );
  const byKind = [...scores[0]!.byKind].map(([kind, ours]) => [
    kind,
    shareOf(ours, 'found'),
    shareOf(ours, 'confirmed'),
    ...scores.slice(1).map((score) => shareOf(score.byKind.get(kind)!, 'found')),
  ]);
  if (byKind.length > 0) printTable(['Edit', 'Unseen', 'Confirmed', ...runs.slice(1).map(({ tool }) => tool)], byKind);
} finally {
  rmSync(scratch, { recursive: true, force: true });
}
