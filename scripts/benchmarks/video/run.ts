// Usage: npm run benchmark:video -- FOLDER [cost|accuracy]
import { mkdirSync, mkdtempSync, rmSync, statSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { basename, join } from 'node:path';
import { describeMachine } from '../measure.js';
import { measureAccuracy } from './accuracy.js';
import { QUIET, run, videosIn } from './clips.js';
import { measureCost } from './cost.js';

const [folder, only] = process.argv.slice(2);
if (!folder) throw new Error('Name a folder of videos.');
const videos = videosIn(folder);
const work = mkdtempSync(join(tmpdir(), 'unseen-video-'));

/** A new folder of these videos, each played ten times over. Nothing is encoded again. */
async function tenfold(name: string, sources: readonly string[]): Promise<string> {
  const dir = join(work, name);
  mkdirSync(dir);
  for (const video of sources) {
    await run('ffmpeg', [...QUIET, '-stream_loop', '9', '-i', video, '-an', '-c', 'copy', join(dir, basename(video))]);
  }
  return dir;
}

try {
  console.log(`${describeMachine()}, ${/ffmpeg version \S+/.exec((await run('ffmpeg', ['-version'])).stdout)}`);
  if (only !== 'accuracy') {
    const largest = videos.toSorted((a, b) => statSync(b).size - statSync(a).size).slice(0, 1);
    const folders = {
      'As given': folder,
      'Each ten times as long': await tenfold('long', videos),
      'The largest alone, ten times as long': await tenfold('largest', largest),
    };
    await measureCost(folders, work);
  }
  if (only !== 'cost') await measureAccuracy(videos, work);
} finally {
  rmSync(work, { recursive: true, force: true });
}
