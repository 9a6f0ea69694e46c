import { mkdirSync } from 'node:fs';
import { join } from 'node:path';
import Database from 'better-sqlite3';
import { shortDigest } from '../model/digest.js';
import { scrub } from './sqlite/scrub.js';

const LONGEST_WAIT_MS = 120_000;

const SCHEMA = `
  CREATE TABLE IF NOT EXISTS embeddings (
    id TEXT PRIMARY KEY, sha256 TEXT NOT NULL, related INTEGER NOT NULL, vector BLOB NOT NULL
  );
  CREATE INDEX IF NOT EXISTS embeddings_by_content ON embeddings (sha256);
  CREATE INDEX IF NOT EXISTS embeddings_unrelated ON embeddings (id, sha256) WHERE NOT related;`;

/** Which asset a vector is of, and of which bytes. */
export interface Embedded {
  id: string;
  /** Empty for a record without one. */
  sha256: string;
}

export interface Embedding extends Embedded {
  vector: Float32Array;
}

/**
 * One space's vectors in the catalog's `embeddings` folder, as little-endian 32-bit floats: what the vector index is
 * rebuilt from. It also remembers which are still to be compared with the rest, so that interrupted work resumes.
 */
export class EmbeddingStore {
  readonly #db: Database.Database;

  constructor(catalogDir: string, spaceId: string) {
    const dir = join(catalogDir, 'embeddings');
    mkdirSync(dir, { recursive: true });
    this.#db = new Database(join(dir, `${shortDigest(spaceId)}.db`), { timeout: LONGEST_WAIT_MS });
    this.#db.exec(SCHEMA);
  }

  /**
   * Adds or replaces vectors, all or none. One that is there already changes nothing.
   * @returns those that were replaced by a vector of other bytes.
   */
  put(embeddings: Iterable<Embedding>): Embedded[] {
    const select = this.#db.prepare<string[], Embedded>(
      'SELECT id, sha256 FROM embeddings WHERE id = ? AND sha256 != ?',
    );
    const upsert = this.#db.prepare(`
      INSERT INTO embeddings VALUES (:id, :sha256, 0, :vector)
      ON CONFLICT DO UPDATE SET sha256 = :sha256, vector = :vector, related = 0 WHERE sha256 != :sha256 OR vector != :vector`);
    const outdated: Embedded[] = [];
    const put = this.#db.transaction(() => {
      for (const { id, sha256, vector } of embeddings) {
        outdated.push(...select.all(id, sha256));
        upsert.run({ id, sha256, vector: Buffer.from(vector.buffer, vector.byteOffset, vector.byteLength) });
      }
    });
    put.immediate();
    return outdated;
  }

  get(assets: readonly Embedded[]): (Float32Array | undefined)[] {
    const select = this.#db.prepare('SELECT vector FROM embeddings WHERE id = ? AND sha256 = ?').pluck();
    return this.#db.transaction(() => assets.map(({ id, sha256 }) => vectorOf(select.get(id, sha256))))();
  }

  /** The vector of any asset with these bytes. */
  getByContent(sha256: string): Float32Array | undefined {
    return vectorOf(this.#db.prepare('SELECT vector FROM embeddings WHERE sha256 = ? LIMIT 1').pluck().get(sha256));
  }

  count(): number {
    return this.#db.prepare('SELECT count(*) FROM embeddings').pluck().get() as number;
  }

  /** In order of ID. */
  list(which: 'all' | 'unrelated'): Embedded[] {
    const where = which === 'all' ? '' : 'WHERE NOT related';
    return this.#db.prepare<[], Embedded>(`SELECT id, sha256 FROM embeddings ${where} ORDER BY id`).all();
  }

  setRelated(assets: readonly Embedded[], related: boolean): void {
    const update = this.#db.prepare('UPDATE embeddings SET related = ? WHERE id = ? AND sha256 = ?');
    const set = this.#db.transaction(() => {
      for (const { id, sha256 } of assets) update.run(Number(related), id, sha256);
    });
    set.immediate();
  }

  /** Deletes these assets' vectors, from the file's free pages too. */
  erase(ids: readonly string[]): void {
    this.#db.prepare('DELETE FROM embeddings WHERE id IN (SELECT value FROM json_each(?))').run(JSON.stringify(ids));
    scrub(this.#db);
  }

  close(): void {
    this.#db.close();
  }
}

function vectorOf(blob: unknown): Float32Array | undefined {
  return blob ? new Float32Array(new Uint8Array(blob as Buffer).buffer) : undefined;
}
