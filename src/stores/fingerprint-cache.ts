import { existsSync, readdirSync, readFileSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { deserialize, serialize } from 'node:v8';
import { replaceFile } from './replace-file.js';

const FOLDER = 'fingerprints';

/**
 * What was computed from files, kept by their SHA-256 in the catalog's folder. Any number of threads and processes may
 * share it, and all of it can be computed again. Calls are synchronous: they are brief, and made from worker threads.
 */
export class FingerprintCache<Entry> {
  readonly #dir: string;

  constructor(catalogDir: string, recipe: string) {
    this.#dir = join(catalogDir, FOLDER, recipe);
  }

  has(sha256: string): boolean {
    return existsSync(entryPath(this.#dir, sha256));
  }

  /** Nothing if the entry is missing, or was cut short by a power failure. */
  read(sha256: string): Entry | undefined {
    try {
      return deserialize(readFileSync(entryPath(this.#dir, sha256)));
    } catch {
      return undefined;
    }
  }

  write(sha256: string, entry: Entry): void {
    replaceFile(entryPath(this.#dir, sha256), serialize(entry));
  }

  remove(sha256: string): void {
    rmSync(entryPath(this.#dir, sha256), { force: true, recursive: true });
  }
}

/** Erases what every recipe computed from these files. A fingerprint holds a small copy of its picture. */
export function eraseFingerprints(catalogDir: string, sha256s: readonly string[]): void {
  const dir = join(catalogDir, FOLDER);
  for (const recipe of existsSync(dir) ? readdirSync(dir) : []) {
    for (const sha256 of sha256s) rmSync(entryPath(join(dir, recipe), sha256), { force: true, recursive: true });
  }
}

function entryPath(dir: string, sha256: string): string {
  return join(dir, sha256.slice(0, 2), sha256.slice(2));
}
