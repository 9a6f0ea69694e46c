import { setTimeout as sleep } from 'node:timers/promises';
import { UserError } from '../../model/errors.js';

const LONGEST_WAIT_MS = 10 * 60_000;
const LONGEST_PAUSE_MS = 50;

const FAILURES = [
  {
    pattern: /^(SQLITE_FULL|ENOSPC|EDQUOT)/,
    code: 'DISK_FULL',
    remedy: 'Free some disk space and run the command again. What was published is intact.',
  },
  {
    pattern: /^SQLITE_(CORRUPT|NOTADB)/,
    code: 'CATALOG_DAMAGED',
    remedy: 'Restore the catalog folder from a backup, or ingest into a new one.',
  },
  {
    pattern: /^(SQLITE_BUSY|SQLITE_PROTOCOL)/,
    code: 'CATALOG_BUSY',
    remedy: 'Try again when the other process that uses this catalog has finished.',
  },
  {
    pattern: /^(SQLITE_(IOERR|CANTOPEN|READONLY|PERM)|EACCES|EROFS|EPERM)/,
    code: 'STORE_UNAVAILABLE',
    remedy: 'Check that the folder is on a local disk with free space, and that you may write to it.',
  },
];

/** A `UserError` for a failure that the user can mend, and any other as it is. */
export function translateError(error: unknown, path: string): unknown {
  const { code, message } = error as NodeJS.ErrnoException;
  if (code === 'ERR_DLOPEN_FAILED' || message?.startsWith('Could not locate the bindings file')) {
    return new UserError(
      'SQLITE_NOT_BUILT',
      'The package better-sqlite3 has not been built for this version of Node.',
      'Where Unseen is installed, run `npm rebuild better-sqlite3`. From npm 12 on, first run `npm install-scripts approve better-sqlite3`.',
      { cause: error },
    );
  }
  const failure = FAILURES.find(({ pattern }) => pattern.test(code ?? ''));
  if (!failure) return error;
  return new UserError(failure.code, `Cannot use ${path}: ${message}.`, failure.remedy, { cause: error });
}

/** Tries until no other connection is in the way. SQLite's own wait would block the thread that may hold the lock. */
export async function whenFree<Result>(path: string, attempt: () => Result): Promise<Result> {
  const deadline = Date.now() + LONGEST_WAIT_MS;
  for (let pauseMs = 1; ; pauseMs = Math.min(pauseMs * 2, LONGEST_PAUSE_MS)) {
    try {
      return attempt();
    } catch (thrown) {
      const error = translateError(thrown, path);
      if ((error as UserError).code !== 'CATALOG_BUSY' || Date.now() > deadline) throw error;
    }
    await sleep(pauseMs);
  }
}
