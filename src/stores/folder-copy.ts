import { constants, existsSync, mkdirSync, readdirSync, renameSync, rmSync, statSync } from 'node:fs';
import { copyFile } from 'node:fs/promises';
import { join } from 'node:path';
import { translateError } from './sqlite/errors.js';

/** What a catalog's folder holds besides its graph, its index and caches that are quick to fill again. */
const KEPT = ['annotations.db', 'embeddings', 'fingerprints'];

/** A file that is still being written has a UUID at its end, and a database's journal goes with the database. */
const PASSING_FILE = /\.[0-9a-f-]{36}$|\.db-(journal|wal|shm)$/;

const LONGEST_WAIT_MS = 120_000;

export function holdsKeptFiles(dir: string): boolean {
  return KEPT.some((name) => existsSync(join(dir, name)));
}

/** Copies annotations, embeddings and fingerprints, each file as it stood at one moment, while others write to them. */
export async function copyKeptFiles(from: string, to: string, signal?: AbortSignal): Promise<void> {
  const copyFolder = async (folder: string): Promise<void> => {
    mkdirSync(join(to, folder), { recursive: true });
    for (const name of readdirSync(join(from, folder))) {
      if (folder === '' ? !KEPT.includes(name) : PASSING_FILE.test(name)) continue;
      const path = join(folder, name);
      const [source, target] = [join(from, path), join(to, path)];
      try {
        if (statSync(source).isDirectory()) await copyFolder(path);
        else if (path.endsWith('.db')) await copyDatabase(source, target);
        else await copyFile(source, target, constants.COPYFILE_FICLONE);
      } catch (error) {
        // What was erased meanwhile is not wanted.
        if (existsSync(source)) throw error;
      }
      signal?.throwIfAborted();
    }
  };
  await copyFolder('');
}

/** Moves what `copyKeptFiles` made into a catalog's folder, in place of what an unfinished copy left there. */
export function moveKeptFiles(from: string, to: string): void {
  for (const name of KEPT) {
    rmSync(join(to, name), { recursive: true, force: true });
    if (existsSync(join(from, name))) renameSync(join(from, name), join(to, name));
  }
}

async function copyDatabase(source: string, target: string): Promise<void> {
  const { default: Sqlite } = await import('better-sqlite3');
  const database = new Sqlite(source, { fileMustExist: true, timeout: LONGEST_WAIT_MS });
  try {
    database.prepare('VACUUM INTO ?').run(target);
  } catch (error) {
    throw translateError(error, target);
  } finally {
    database.close();
  }
}
