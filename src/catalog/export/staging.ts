import { randomUUID } from 'node:crypto';
import { existsSync, mkdirSync, readdirSync, realpathSync, renameSync, rmSync, statSync } from 'node:fs';
import { rm } from 'node:fs/promises';
import { dirname, join, relative, resolve, sep } from 'node:path';
import { Target } from '../../formats/writing/target.js';
import { shortDigest } from '../../model/digest.js';
import { UserError } from '../../model/errors.js';

/** Refuses a folder that holds anything, or that lies in one of the datasets and would become part of it. */
export function checkOut(out: string, sources: readonly string[]): void {
  if (out.trim() === '') throw new UserError('USAGE', 'The folder to write has no name.', 'Give --out a new folder.');
  const dir = resolve(out);
  if (isTaken(dir)) throw existsError(dir);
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
  const target = new Target(join(existing, partialPrefix(out) + randomUUID()));
  mkdirSync(target.dir);
  try {
    const result = await write(target).finally(() => {
      if (isTaken(out)) throw existsError(out);
    });
    if (existing === out)
      for (const name of readdirSync(target.dir)) renameSync(join(target.dir, name), join(out, name));
    else {
      mkdirSync(dirname(out), { recursive: true });
      renameSync(target.dir, out);
    }
    // Any other was left by an export that was killed, or belongs to one that has just lost the race.
    for (const name of readdirSync(existing).filter((each) => each.startsWith(partialPrefix(out)))) {
      await rm(join(existing, name), { recursive: true, force: true }).catch(() => {});
    }
    return result;
  } finally {
    target.abandon();
    rmSync(target.dir, { recursive: true, force: true });
  }
}

function partialPrefix(out: string): string {
  return `.unseen-partial-${shortDigest(out)}-`;
}

/** Whether there is anything at `out` but a folder with, at most, unfinished exports to it. */
function isTaken(out: string): boolean {
  if (!existsSync(out)) return false;
  return !statSync(out).isDirectory() || readdirSync(out).some((name) => !name.startsWith(partialPrefix(out)));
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
