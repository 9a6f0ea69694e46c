// How a scan's time, memory and recall change with ten times the pictures. See docs/benchmarks/copies.md.
import { copyFileSync, mkdirSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join, relative } from 'node:path';
import { parseArgs } from 'node:util';
import { connectedSets } from '../../../src/matching/connected-sets.js';
import { formatCount } from '../../../src/model/phrases.js';
import { aFrame, aPhoto, asJpeg, editing, seeded } from '../../../test/support/pictures.js';
import { printTable } from '../markdown-table.js';
import { type Cost, describeMachine, EMBEDDED, measure, UNSEEN } from '../measure.js';
import { listPictures, type PlantedPair } from './make-copies.js';
import { edgesIn } from './read-edges.js';
import { scorePairs } from './score.js';

const GROWTH = 10;

const { values: options, positionals } = parseArgs({
  allowPositionals: true,
  options: { pairs: { type: 'string' }, crowd: { type: 'string', default: '5000' } },
});
const [folder] = positionals;
const crowd = Number(options.crowd);
if (!Number.isInteger(crowd)) throw new Error('Usage: [FOLDER [--pairs CSV]] [--crowd N]');

interface Workload {
  name: string;
  size: number;
  known: PlantedPair[];
  /** Writes picture `i` under `out`. A smaller dataset is the first pictures of the larger. */
  write(i: number, out: string): Promise<void> | void;
}

function folderWorkload(root: string): Workload {
  const rows = options.pairs ? readFileSync(options.pairs, 'utf8').trim().split(/\r?\n/) : [];
  const known = rows.map((row) => row.split(',')).map(([a, b]) => ({ original: a!, copy: b!, kind: 'known' }));
  const isKnown = new Set(known.flatMap(({ original, copy }) => [original, copy]));
  const random = seeded(1);
  const paths = listPictures([root])
    .map((path) => relative(root, path))
    .map((path) => ({ path, rank: isKnown.has(path) ? -1 : random() }))
    .sort((a, b) => a.rank - b.rank);
  const write = (i: number, out: string): void => {
    mkdirSync(dirname(join(out, paths[i]!.path)), { recursive: true });
    copyFileSync(join(root, paths[i]!.path), join(out, paths[i]!.path));
  };
  return { name: 'The folder', size: paths.length, known, write };
}

function crowdWorkload(name: string, encode: (i: number) => Promise<Buffer>): Workload {
  return {
    name,
    size: crowd,
    known: [],
    write: async (i, out) => writeFileSync(join(out, `${i}.jpg`), await encode(i)),
  };
}

const photo = aPhoto(1);
const workloads = [
  ...(folder ? [folderWorkload(folder)] : []),
  crowdWorkload('Copies of one picture', (i) =>
    editing(photo)
      .resize(200 + (i % 101))
      .jpeg({ quality: 40 + (i % 53) })
      .toBuffer(),
  ),
  crowdWorkload('Frames of one camera', (i) => asJpeg(aFrame(photo, i))),
].filter(({ size }) => size >= GROWTH);

async function scanTwice({ known, write }: Workload, size: number): Promise<{ cost: Cost; cells: string[] }> {
  const scratch = mkdtempSync(join(tmpdir(), 'unseen-benchmark-'));
  const [pictures, catalog] = [join(scratch, 'pictures'), join(scratch, 'catalog')];
  const run = (...command: string[]): Promise<Cost> => measure([...UNSEEN, ...command, '--catalog', catalog], EMBEDDED);
  try {
    mkdirSync(pictures);
    for (let i = 0; i < size; i++) await write(i, pictures);
    const [ingest, cost] = [await run('ingest', pictures, '--no-infer'), await run('scan')];
    const [ingestAgain, scanAgain] = [await run('ingest', pictures), await run('scan')];
    const edges = edgesIn(catalog);
    const sets = connectedSets(
      edges.filter(({ kind }) => kind === 'COPY' || kind === 'IDENTICAL').map(({ a, b }) => [a, b]),
    );
    const joined = known.filter(({ original, copy }) =>
      sets.some((set) => set.includes(original) && set.includes(copy)),
    );
    const percent = (part: number, whole: number): string => `${((100 * part) / whole).toFixed(1)}%`;
    const cells = [
      formatCount(edges.length),
      known.length > 0 ? `${scorePairs(known, edges).copies.found} and ${joined.length} of ${known.length}` : '',
      percent(scanAgain.seconds, cost.seconds),
      percent(ingestAgain.seconds + scanAgain.seconds, ingest.seconds + cost.seconds),
    ];
    return { cost, cells };
  } finally {
    rmSync(scratch, { recursive: true, force: true });
  }
}

const rows: string[][] = [];
for (const workload of workloads) {
  let smaller: Cost | undefined;
  for (const size of [Math.floor(workload.size / GROWTH), workload.size]) {
    const { cost, cells } = await scanTwice(workload, size);
    const growth = smaller && [
      (cost.seconds / smaller.seconds / GROWTH).toFixed(2),
      (((cost.peakMb - smaller.peakMb) * 1024) / (size - size / GROWTH)).toFixed(1),
    ];
    rows.push([
      workload.name,
      formatCount(size),
      cost.seconds.toFixed(1),
      cost.peakMb.toFixed(0),
      ...(growth ?? ['', '']),
      ...cells,
    ]);
    smaller = cost;
  }
}
console.log(describeMachine());
printTable(
  [
    'Pictures',
    'Number',
    'Seconds',
    'Peak MB',
    'Time a picture, ratio',
    'kB a picture added',
    'Edges',
    'Known pairs: by an edge, by a path',
    'Scan again',
    'Ingest and scan again',
  ],
  rows,
);
