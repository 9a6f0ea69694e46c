import { existsSync, readFileSync, type Stats } from 'node:fs';
import { join } from 'node:path';
import { shortDigest } from '../model/digest.js';
import { replaceFile } from './replace-file.js';

/** A file changed twice within one tick of a coarse file-system clock would look unchanged, so new files are not kept. */
const SETTLING_MS = 2_000;

/**
 * Remembers the checksums of one collection's files, so that an unchanged file is not read again. It is local to this
 * machine, holds no names, and may be deleted at any time.
 */
export class DigestCache {
  readonly #path: string;
  readonly #earlier: Map<string, string>;
  readonly #kept = new Map<string, string>();
  #hasNews = false;

  constructor(catalogDir: string, collection: string) {
    this.#path = join(catalogDir, 'digests', `${shortDigest(collection)}.txt`);
    const lines = existsSync(this.#path) ? readFileSync(this.#path, 'latin1').matchAll(/^(\w{16}) (\w{64})$/gm) : [];
    this.#earlier = new Map(Array.from(lines, ([, key, sha256]) => [key!, sha256!]));
  }

  get(path: string, stats: Stats): string | undefined {
    const key = keyOf(path, stats);
    const sha256 = this.#earlier.get(key);
    if (sha256) this.#kept.set(key, sha256);
    return sha256;
  }

  set(path: string, stats: Stats, sha256: string): void {
    if (Date.now() - stats.ctimeMs < SETTLING_MS) return;
    this.#kept.set(keyOf(path, stats), sha256);
    this.#hasNews = true;
  }

  /** Keeps the files that were asked about, and forgets the rest. */
  save(): void {
    if (!this.#hasNews && this.#kept.size === this.#earlier.size) return;
    replaceFile(this.#path, Array.from(this.#kept, ([key, sha256]) => `${key} ${sha256}\n`).join(''));
  }
}

/** The change time is there because tools can put the modification time back after an edit. */
function keyOf(path: string, { size, mtimeMs, ctimeMs, ino }: Stats): string {
  return shortDigest(`${size} ${mtimeMs} ${ctimeMs} ${ino} ${path}`);
}
