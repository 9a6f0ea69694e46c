import type { Database } from 'better-sqlite3';

/** Rebuilds a database and empties its log, so that no free page or old frame holds what was deleted. */
export function scrub(database: Database): void {
  database.exec('VACUUM');
  const [{ busy }] = database.pragma('wal_checkpoint(TRUNCATE)') as [{ busy: number }];
  if (busy) throw Object.assign(new Error('another process is reading it'), { code: 'SQLITE_BUSY' });
}
