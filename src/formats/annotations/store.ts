import { mkdirSync } from 'node:fs';
import { join } from 'node:path';
import type { Database } from 'better-sqlite3';
import { sha256 } from '../../model/digest.js';
import { UserError } from '../../model/errors.js';
import { translateError } from '../../stores/sqlite/errors.js';

const LONGEST_WAIT_MS = 60_000;

// A record without a body is the mark that its owner was forgotten.
const SCHEMA = `
  PRAGMA page_size = 16384;
  PRAGMA secure_delete = ON;
  CREATE TABLE IF NOT EXISTS records (
    no INTEGER PRIMARY KEY AUTOINCREMENT, owner TEXT NOT NULL, digest TEXT NOT NULL, body TEXT, UNIQUE (owner, digest));
  CREATE TABLE IF NOT EXISTS sets (digest TEXT PRIMARY KEY, header TEXT NOT NULL, records TEXT NOT NULL);`;

/** A collection's annotations as one ingest read them. */
export interface StoredSet {
  header: string;
  /** The record of the picture at this path, unless it had none or was forgotten. */
  get(path: string): string | undefined;
}

/** Builds a set. Nothing can name it until it is finished. */
export interface SetBuilder {
  add(records: Iterable<readonly [path: string, body: string]>): void;
  /** @returns the set's digest, which depends on its content alone. */
  finish(header: string): string;
}

/**
 * Every version of the annotations that a catalog has read, in one file of its folder.
 *
 * A collection names its set by digest, so a past revision finds the annotations of its day. Sets share the records
 * that did not change between them.
 */
export class AnnotationStore {
  private constructor(private readonly db: Database) {}

  static async open(catalogDir: string): Promise<AnnotationStore> {
    const { default: Sqlite } = await import('better-sqlite3');
    mkdirSync(catalogDir, { recursive: true });
    const path = join(catalogDir, 'annotations.db');
    return new AnnotationStore(writing(path, () => new Sqlite(path, { timeout: LONGEST_WAIT_MS }).exec(SCHEMA)));
  }

  startSet(collection: string): SetBuilder {
    const versionsOf = this.db.prepare<[string], { no: number; digest: string }>(
      'SELECT no, digest FROM records WHERE owner = ?',
    );
    const insert = this.db.prepare('INSERT INTO records (owner, digest, body) VALUES (?, ?, ?)');
    const [numbers, digests]: [number[], string[]] = [[], []];
    const add = this.db.transaction((records: Iterable<readonly [string, string]>) => {
      for (const [path, body] of records) {
        const [owner, digest] = [ownerOf(collection, path), keyOf(body)];
        const known = versionsOf.all(owner).find((version) => version.digest === digest || !version.digest);
        numbers.push(known?.no ?? Number(insert.run(owner, digest, body).lastInsertRowid));
        digests.push(owner + digest);
      }
    });
    return {
      add: (records) => writing(this.db.name, () => add.immediate(records)),
      finish: (header) => {
        const digest = sha256(header + digests.sort().join(''));
        writing(this.db.name, () =>
          this.db.prepare('INSERT OR IGNORE INTO sets VALUES (?, ?, ?)').run(digest, header, JSON.stringify(numbers)),
        );
        return digest;
      },
    };
  }

  getSet(collection: string, digest: string): StoredSet {
    const set = this.db
      .prepare<[string], { header: string; records: string }>('SELECT header, records FROM sets WHERE digest = ?')
      .get(digest);
    if (!set) {
      throw new UserError(
        'ANNOTATIONS_MISSING',
        `The annotations of ${collection} are not in ${this.db.name}.`,
        'Use the catalog folder that ingested them, or ingest the same dataset again to restore them.',
      );
    }
    const members = new Set<number>(JSON.parse(set.records));
    const versionsOf = this.db.prepare<[string], { no: number; body: string | null }>(
      'SELECT no, body FROM records WHERE owner = ?',
    );
    return {
      header: set.header,
      get: (path) => versionsOf.all(ownerOf(collection, path)).find(({ no }) => members.has(no))?.body ?? undefined,
    };
  }

  /** Overwrites every version of these pictures' annotations, and keeps later ones from being stored. */
  forget(pictures: Iterable<{ collection: string; path: string }>): void {
    const erase = this.db.prepare('DELETE FROM records WHERE owner = ?');
    const mark = this.db.prepare("INSERT INTO records (owner, digest) VALUES (?, '')");
    this.db
      .transaction(() => {
        for (const { collection, path } of pictures) {
          erase.run(ownerOf(collection, path));
          mark.run(ownerOf(collection, path));
        }
      })
      .immediate();
  }

  close(): void {
    this.db.close();
  }
}

/** Says so where the disk is full or the file cannot be written. */
function writing<Result>(path: string, work: () => Result): Result {
  try {
    return work();
  } catch (error) {
    throw translateError(error, path);
  }
}

function keyOf(text: string): string {
  return sha256(text).slice(0, 32);
}

/** A digest, so that a forgotten picture's name is not kept either. */
function ownerOf(collection: string, path: string): string {
  return keyOf(JSON.stringify([collection, path]));
}
