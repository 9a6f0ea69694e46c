import { randomUUID } from 'node:crypto';
import Database from 'better-sqlite3';
import { scrub } from '../sqlite/scrub.js';
import type { Space } from '../vector-index.js';

const LONGEST_WAIT_MS = 120_000;

const SCHEMA = `
  CREATE TABLE IF NOT EXISTS spaces (no INTEGER PRIMARY KEY AUTOINCREMENT, name TEXT NOT NULL UNIQUE, id TEXT NOT NULL);
  CREATE TABLE IF NOT EXISTS vectors (
    position INTEGER PRIMARY KEY AUTOINCREMENT, space INTEGER NOT NULL, key TEXT NOT NULL, data BLOB, UNIQUE (space, key)
  );
  CREATE INDEX IF NOT EXISTS vectors_in_order ON vectors (space, position);
  CREATE INDEX IF NOT EXISTS removals ON vectors (space) WHERE data IS NULL;`;

export interface LoggedSpace {
  no: number;
  /** Random, so that no checkpoint of a space that was dropped or lost is taken for its successor's. */
  id: string;
}

export interface LogEntry {
  position: number;
  key: string;
  /** Null for a removal. */
  data: Buffer | null;
}

/**
 * The latest change to every key, in the order made. It is in SQLite, so a batch is whole or absent and any process
 * can catch up on what came after the position that it has reached.
 */
export class VectorLog {
  readonly #db: Database.Database;

  constructor(path: string) {
    this.#db = new Database(path, { timeout: LONGEST_WAIT_MS });
    try {
      this.#db.pragma('journal_mode = WAL');
      this.#db.pragma('synchronous = NORMAL');
      this.#db.exec(SCHEMA);
    } catch (error) {
      this.#db.close();
      throw error;
    }
  }

  find(space: Space): LoggedSpace | undefined {
    return this.#db.prepare<[string], LoggedSpace>('SELECT no, id FROM spaces WHERE name = ?').get(nameOf(space));
  }

  list(): LoggedSpace[] {
    return this.#db.prepare<[], LoggedSpace>('SELECT no, id FROM spaces').all();
  }

  /** Entries that change nothing are left out. */
  write(space: Space, entries: readonly Omit<LogEntry, 'position'>[]): void {
    const replace = this.#db.prepare(`
      REPLACE INTO vectors (space, key, data) SELECT :no, :key, :data
      WHERE :data IS NOT (SELECT data FROM vectors WHERE space = :no AND key = :key)`);
    const write = this.#db.transaction(() => {
      this.#db.prepare('INSERT OR IGNORE INTO spaces (name, id) VALUES (?, ?)').run(nameOf(space), randomUUID());
      const { no } = this.find(space)!;
      for (const { key, data } of entries) replace.run({ no, key, data });
    });
    write.immediate();
  }

  get(space: Space, keys: readonly string[]): (Buffer | undefined)[] {
    return this.#lookUp<Buffer>('data', space, keys);
  }

  has(space: Space, keys: readonly string[]): boolean[] {
    return this.#lookUp('length(data)', space, keys).map((length) => length !== undefined);
  }

  #lookUp<Value>(column: string, space: Space, keys: readonly string[]): (Value | undefined)[] {
    const no = this.find(space)?.no ?? null;
    const select = this.#db.prepare(`SELECT ${column} FROM vectors WHERE space = ? AND key = ?`).pluck();
    return this.#db.transaction(() => keys.map((key) => (select.get(no, key) ?? undefined) as Value | undefined))();
  }

  count(space: Space): number {
    // As a difference, both counts come from indexes and no vector is read.
    const all = 'SELECT count(*) FROM vectors WHERE space = :no';
    const count = this.#db.prepare(`SELECT (${all}) - (${all} AND data IS NULL)`).pluck();
    return count.get({ no: this.find(space)?.no ?? null }) as number;
  }

  after({ no }: LoggedSpace, position: number, limit: number): LogEntry[] {
    const sql = 'SELECT position, key, data FROM vectors WHERE space = ? AND position > ? ORDER BY position LIMIT ?';
    return this.#db.prepare<number[], LogEntry>(sql).all(no, position, limit);
  }

  /** Deletes without logging it. The space takes a new ID, so that every process loads it afresh. */
  erase({ no }: LoggedSpace, keys: readonly string[]): void {
    const remove = this.#db.prepare('DELETE FROM vectors WHERE space = ? AND key = ?');
    const erase = this.#db.transaction(() => {
      for (const key of keys) remove.run(no, key);
      this.#db.prepare('UPDATE spaces SET id = ? WHERE no = ?').run(randomUUID(), no);
    });
    erase.immediate();
    scrub(this.#db);
  }

  drop({ no }: LoggedSpace): void {
    const drop = this.#db.transaction(() => {
      this.#db.prepare('DELETE FROM vectors WHERE space = ?').run(no);
      this.#db.prepare('DELETE FROM spaces WHERE no = ?').run(no);
    });
    drop.immediate();
  }

  close(): void {
    this.#db.close();
  }
}

function nameOf({ name, dimensions }: Space): string {
  return `${name} ${dimensions}`;
}
