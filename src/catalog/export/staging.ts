import { randomUUID } from 'node:crypto';
import { existsSync, mkdirSync, readdirSync, realpathSync, renameSync, rmSync, statSync } from 'node:fs';
import { dirname, join, relative, resolve, sep } from 'node:path';
import { Target } from '../../formats/writing/target.js';
import { UserError } from '../../model/errors.js';

/** Refuses a folder that holds anything, or that lies in one of the datasets and would become part of it. */
export function checkOut(out: string, sources: readonly string[]): void {
  if (out.trim() === '') throw new UserError('USAGE', 'The folder to write has no name.', 'Give --out a new folder.');
  const dir = resolve(out);
  if (existsSync(dir) && !(statSync(dir).isDirectory() && readdirSync(dir).length === 0)) throw existsError(dir);
  const existing = nearestExisting(dir);
  const real = join(realpathSync(existing), relative(existing, dir));
  const source = sources.find((each) => existsSync(each) && real.startsWith(realpathSync(each) + sep));
  if (source === undefined) return;
  throw new UserError(
    'OUT_IN_SOURCE',
    `${dir} is inside the dataset ${source}, which an export never changes.`,
    'Give --out a folder outside it.',
  );
}

/** Lets `write` fill a hidden folder, which becomes `out` only once it is complete and is removed otherwise. */
export async function writeWhole<Result>(out: string, write: (target: Target) => Promise<Result>): Promise<Result> {
  // On the same file system as `out`. An existing folder may be a mount point, which cannot be replaced.
  const existing = nearestExisting(out);
  const target = new Target(join(existing, `.unseen-partial-${randomUUID()}`));
  mkdirSync(target.dir);
  try {
    const result = await write(target);
    if (existsSync(out) && readdirSync(out).some((name) => join(out, name) !== target.dir)) throw existsError(out);
    if (existing === out)
      for (const name of readdirSync(target.dir)) renameSync(join(target.dir, name), join(out, name));
    else {
      mkdirSync(dirname(out), { recursive: true });
      renameSync(target.dir, out);
    }
    return result;
  } finally {
    target.abandon();
    rmSync(target.dir, { recursive: true, force: true });
  }
}

function nearestExisting(path: string): string {
  return existsSync(path) ? path : nearestExisting(dirname(path));
}

function existsError(dir: string): UserError {
  return new UserError(
    'OUT_EXISTS',
    `${dir} exists, and an export never overwrites.`,
    'Give --out a new or empty folder.',
  );
}
