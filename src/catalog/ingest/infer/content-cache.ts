import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { shortDigest } from '../../../model/digest.js';
import { replaceFile } from '../../../stores/replace-file.js';

const KEY_DIGITS = 20;

/**
 * Remembers something about each of a collection's files by its checksum. It is local to this machine, keeps only
 * what the last ingest asked for, and may be deleted at any time.
 */
export class ContentCache<Value> {
  readonly #path: string;
  readonly #earlier: Map<string, Value>;
  readonly #kept = new Map<string, Value>();
  #hasNews = false;

  /** `recipe` names what is kept, with a version that must change whenever the values would. */
  constructor({ catalogDir, collection }: { catalogDir: string; collection: string }, recipe: string) {
    this.#path = join(catalogDir, 'inference', `${shortDigest(collection)}.${recipe}.json`);
    try {
      this.#earlier = new Map(JSON.parse(readFileSync(this.#path, 'utf8')));
    } catch {
      this.#earlier = new Map();
    }
  }

  async get(sha256: string, compute: () => Promise<Value>): Promise<Value> {
    const key = sha256.slice(0, KEY_DIGITS);
    let value = this.#kept.get(key) ?? this.#earlier.get(key);
    if (value === undefined) {
      value = await compute();
      this.#hasNews = true;
    }
    this.#kept.set(key, value);
    return value;
  }

  save(): void {
    if (!this.#hasNews && this.#kept.size === this.#earlier.size) return;
    replaceFile(this.#path, JSON.stringify([...this.#kept]));
  }
}
