import { mkdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import Database from 'better-sqlite3';
import { CATALOG_FORMAT_VERSION, newerFormatError } from '../../model/revision.js';
import { whenFree } from './errors.js';
import { ADDITIONS, HAS_ADDITIONS, SCHEMA } from './schema.js';
import { READ_TIMEOUT_MS } from './transactions.js';

export const DATABASE_FILE = 'graph.sqlite';

const PAGE_BYTES = 16_384;
/** Holds the indexes of a million assets, which are written and looked up at random. Taken only as it is used. */
const CACHE_KIB = 128 * 1024;
const LARGEST_IDLE_LOG_BYTES = 16 * 2 ** 20;

/** Opens the catalog's database, creating it if need be, while other processes may be doing the same. */
export function openDatabase(dir: string): Promise<Database.Database> {
  const path = join(dir, DATABASE_FILE);
  return whenFree(path, () => {
    mkdirSync(dir, { recursive: true, mode: 0o700 });
    createOwnerOnly(path);
    const database = new Database(path, { timeout: READ_TIMEOUT_MS });
    try {
      prepare(database, dir);
      return database;
    } catch (error) {
      database.close();
      throw error;
    }
  });
}

/** SQLite gives its log the same mode. An existing file is left shut: closing it would drop this process's locks. */
function createOwnerOnly(path: string): void {
  try {
    writeFileSync(path, '', { flag: 'wx', mode: 0o600 });
  } catch (error) {
    if ((error as NodeJS.ErrnoException).code !== 'EEXIST') throw error;
  }
}

function prepare(database: Database.Database, dir: string): void {
  const formatVersion = (): number => database.pragma('user_version', { simple: true }) as number;
  const isComplete = (): boolean => database.prepare(HAS_ADDITIONS).get() !== undefined;
  if (formatVersion() > CATALOG_FORMAT_VERSION) throw newerFormatError(dir, formatVersion());
  if (!isComplete()) {
    database.exec(`PRAGMA page_size = ${PAGE_BYTES}; PRAGMA journal_mode = WAL`);
    const complete = database.transaction(() => {
      if (formatVersion() === 0) database.exec(`${SCHEMA} PRAGMA user_version = ${CATALOG_FORMAT_VERSION}`);
      if (!isComplete()) database.exec(ADDITIONS);
    });
    complete.immediate();
  }
  // Without `fullfsync`, a commit on macOS may still be in the drive's cache when the power goes.
  database.exec(`
    PRAGMA fullfsync = ON;
    PRAGMA cache_size = -${CACHE_KIB};
    PRAGMA temp_store = MEMORY;
    PRAGMA journal_size_limit = ${LARGEST_IDLE_LOG_BYTES}`);
}
