import { copyFileSync, mkdirSync } from 'node:fs';
import { basename, join } from 'node:path';
import type { EdgeEvidence } from '../../../src/catalog/grouping/steps.js';
import { connectedSets } from '../../../src/matching/connected-sets.js';
import { groupBy } from '../../../src/model/batches.js';
import { printTable } from '../markdown-table.js';
import { UNSEEN } from '../measure.js';
import { QUIET, run, secondsOf } from './clips.js';

/** Each is made of up to five seconds from a third of the way in, and is saved at half the width. */
const EDITS = {
  excerpt: 'null',
  'mirrored, 10 frames a second': 'hflip,fps=10',
  'cropped to half the area': 'crop=iw*0.7:ih*0.7:iw*0.2:ih*0.1',
  'letterboxed, gamma 1.4': 'eq=gamma=1.4,pad=iw:ih*1.4:0:ih*0.2',
  '8% brightness': 'lutyuv=y=16+(val-16)*0.08',
  'with a logo': 'drawbox=iw*0.75:ih*0.08:iw*0.17:ih*0.12:white:fill',
};
const STILLS = { still: 'null', 'still, mirrored and cropped': 'hflip,crop=iw*0.75:ih*0.75:0:0' };
const STILLS_PER_VIDEO = 6;
const SHRINK = 'scale=trunc(iw/4)*2:-2';
const MOST_SECONDS_OFF = 1;

interface Made {
  name: string;
  source: string;
  edit: string;
  seconds: number;
}

/** Scans each edit of the videos together with the originals, and prints how many were traced to theirs. */
export async function measureAccuracy(videos: readonly string[], work: string): Promise<void> {
  const originals = join(work, 'originals');
  mkdirSync(originals);
  const made: Made[] = [];
  for (const video of videos) {
    copyFileSync(video, join(originals, basename(video)));
    made.push(...(await makeEdits(video, join(work, 'edits'))));
  }
  const edges = await edgesAfter(work, [originals, join(work, 'edits')]);
  const sourceOf = new Map(made.map(({ name, source }) => [name, source]));
  const isOriginal = ({ a, b }: EdgeEvidence): boolean => !sourceOf.has(a) && !sourceOf.has(b);
  const isSure = ({ kind, status }: EdgeEvidence): boolean => status === 'CONFIRMED' && kind !== 'CONTAINS';
  const families = connectedSets(edges.filter((edge) => isOriginal(edge) && isSure(edge)).map(({ a, b }) => [a, b]));
  const familyOf = (name: string): string => {
    const source = sourceOf.get(name) ?? name;
    return families.find((family) => family.includes(source))?.[0] ?? source;
  };
  const groups = connectedSets(edges.filter(isSure).map(({ a, b }) => [a, b]));

  const rows = [...groupBy(made, ({ edit }) => edit)].map(([edit, all]) => {
    const direct = all.map(({ name, source }) =>
      edges.find(
        ({ a, b }) =>
          [a, b].includes(name) &&
          [a, b].some((end) => end !== name && !sourceOf.has(end) && familyOf(end) === familyOf(source)),
      ),
    );
    const isJoined = all.map(({ name, source }) =>
      groups.some((group) => group.includes(name) && group.includes(source)),
    );
    const isTimely = all.map(({ name, seconds }, i) => {
      const time = direct[i]?.alignment?.time;
      const offset = time && (time.aStartSeconds - time.bStartSeconds) * (direct[i]!.b === name ? 1 : -1);
      return offset !== undefined && Math.abs(offset - seconds) <= MOST_SECONDS_OFF;
    });
    return [edit, all.length, ...[direct, isTimely, isJoined].map((each) => each.filter(Boolean).length)];
  });
  printTable(['Edit', 'Made', 'Edge to the original', 'With its time to 1 s', 'In its group without review'], rows);

  const strays = edges.filter(({ a, b, method }) => method !== 'aligned-pixels' && familyOf(a) !== familyOf(b));
  console.log();
  console.log(
    `Edges between different recordings: ${strays.length}, of which ${strays.filter(isSure).length} confirmed.`,
  );
  for (const { a, b, status, evidence } of [...edges.filter(isOriginal), ...strays]) {
    console.log(`- ${a} and ${b}: ${status.toLowerCase()}, ${evidence}`);
  }
}

async function makeEdits(video: string, dir: string): Promise<Made[]> {
  mkdirSync(dir, { recursive: true });
  const [source, length] = [basename(video), await secondsOf(video)];
  const start = Math.round((length / 3) * 10) / 10;
  const clips = Object.entries(EDITS).map(([edit, filter], i) => {
    const name = `${source.replaceAll('.', '-')}-${'abcdef'[i]}.mp4`;
    const output = [
      '-an',
      '-vf',
      `${SHRINK},${filter},scale=trunc(iw/2)*2:-2`,
      '-preset',
      'veryfast',
      '-crf',
      '26',
      join(dir, name),
    ];
    return { name, source, edit, seconds: start, output };
  });
  await run('ffmpeg', [...QUIET, '-ss', `${start}`, '-t', '5', '-i', video, ...clips.flatMap(({ output }) => output)]);

  const stills = Object.entries(STILLS).flatMap(([edit, filter], i) =>
    Array.from({ length: STILLS_PER_VIDEO }, (_, n) => {
      const [name, seconds] = [
        `${source.replaceAll('.', '-')}-${'xy'[i]}${n}.jpg`,
        ((n + 0.5) * length) / STILLS_PER_VIDEO,
      ];
      const output = ['-vf', `trim=start=${seconds},${filter}`, '-frames:v', '1', '-q:v', '4', join(dir, name)];
      return { name, source, edit, seconds, output };
    }),
  );
  await run('ffmpeg', [...QUIET, '-i', video, ...stills.flatMap(({ output }) => output)]);
  return [...clips, ...stills];
}

/** With the names of the files in place of IDs. Lineage is not inferred, so that only pixels join anything. */
async function edgesAfter(work: string, folders: readonly string[]): Promise<EdgeEvidence[]> {
  const unseen = async (...args: string[]): Promise<string> =>
    (await run(UNSEEN[0]!, [UNSEEN[1]!, ...args, '--catalog', join(work, 'accuracy')], { maxBuffer: 2 ** 28 })).stdout;
  for (const folder of folders) await unseen('ingest', folder, '--no-infer');
  await unseen('scan');
  const edges: EdgeEvidence[] = (await unseen('edges', '--json'))
    .split('\n')
    .flatMap((line) => (line ? JSON.parse(line) : []));
  return edges.map((edge) => ({ ...edge, a: basename(edge.a), b: basename(edge.b) }));
}
