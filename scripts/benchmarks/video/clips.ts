import { execFile } from 'node:child_process';
import { readdirSync } from 'node:fs';
import { join } from 'node:path';
import { promisify } from 'node:util';
import { mediaTypeOf } from '../../../src/formats/folder/media-types.js';

export const run = promisify(execFile);

export const QUIET = ['-nostdin', '-v', 'error'];

export function videosIn(dir: string): string[] {
  const names = readdirSync(dir).filter((name) => mediaTypeOf(name) === 'VIDEO');
  return names.sort().map((name) => join(dir, name));
}

export async function secondsOf(path: string): Promise<number> {
  const query = ['-select_streams', 'V:0', '-show_entries', 'format=duration', '-of', 'csv=p=0'];
  return Number((await run('ffprobe', ['-v', 'error', ...query, path])).stdout);
}
