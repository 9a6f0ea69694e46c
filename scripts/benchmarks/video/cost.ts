import { mkdtempSync, readdirSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { printTable } from '../markdown-table.js';
import { type Cost, measure, totalOf, UNSEEN } from '../measure.js';
import { QUIET, secondsOf, videosIn } from './clips.js';

/** Prints, for each folder, what a first scan costs beside ffmpeg decoding each of its videos and doing nothing else. */
export async function measureCost(folders: Record<string, string>, work: string): Promise<void> {
  const rows: (string | number)[][] = [];
  for (const [name, folder] of Object.entries(folders)) {
    const decodes: Cost[] = [];
    let seconds = 0;
    for (const video of videosIn(folder)) {
      decodes.push(await measure(['ffmpeg', ...QUIET, '-i', video, '-an', '-f', 'null', '-']));
      seconds += await secondsOf(video);
    }
    const catalog = mkdtempSync(join(work, 'cost-'));
    await measure([...UNSEEN, 'ingest', folder, '--catalog', catalog]);
    const [decode, scan] = [totalOf(decodes), await measure([...UNSEEN, 'scan', '--catalog', catalog])];
    const both = (of: 'seconds' | 'cpuSeconds'): string[] => [
      decode[of].toFixed(1),
      scan[of].toFixed(1),
      (scan[of] / decode[of]).toFixed(2),
    ];
    const cacheMb = bytesUnder(join(catalog, 'fingerprints')) / 2 ** 20;
    rows.push([
      name,
      Math.round(seconds),
      ...both('seconds'),
      ...both('cpuSeconds'),
      Math.round(scan.peakMb),
      cacheMb.toFixed(1),
    ]);
  }
  const times = ['ffmpeg, s', 'Scan, s', 'Ratio', 'ffmpeg, CPU s', 'Scan, CPU s', 'Ratio'];
  printTable(['Videos', 'Footage, s', ...times, 'Peak MB', 'Cache MB'], rows);
}

function bytesUnder(dir: string): number {
  const files = (readdirSync(dir, { recursive: true }) as string[]).map((path) => statSync(join(dir, path)));
  return files.reduce((sum, file) => sum + (file.isFile() ? file.size : 0), 0);
}
