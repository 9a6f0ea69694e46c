import type { Lease } from '../graph-store.js';
import { leaseLostError } from '../store-errors.js';
import { whenFree } from './errors.js';
import type { Tables } from './terms.js';

/** How long a read waits for the brief exclusive locks of recovery and closing. */
export const READ_TIMEOUT_MS = 30_000;

/** How long batches may share a transaction, and so how long they keep other writers waiting. */
const LONGEST_TRANSACTION_MS = 2_000;

/**
 * `later`: along with the batches that follow. `now`: other processes see it at once.
 * `durably`: it and all before it outlive a power cut.
 */
type Commit = 'later' | 'now' | 'durably';

/**
 * Runs writes. A commit rewrites every index page that was touched, so batches share transactions: nobody reads them
 * before they are published. If such a transaction fails, the writers whose batches it held can write no more.
 */
export class Transactions {
  readonly #waiting = new Set<string>();
  readonly #failures = new Map<string, unknown>();
  #deadline = 0;
  #timer?: NodeJS.Timeout;

  constructor(private readonly tables: Tables) {}

  /** Runs `work` if the lease is still held, and extends the lease. */
  async under(lease: Lease, commit: Commit, work: () => void): Promise<void> {
    const isHeld = await this.run(commit, () => {
      if (this.#failures.has(lease.holder)) return false;
      const extend = 'UPDATE leases SET expires = @expires WHERE name = @name AND holder = @holder';
      if (this.tables.sql.run(extend, { ...lease, expires: Date.now() + lease.ttlMs }) === 0) return false;
      this.#waiting.add(lease.holder);
      work();
      return true;
    });
    if (!isHeld) throw this.#failures.get(lease.holder) ?? leaseLostError();
  }

  run<Result>(commit: Commit, work: () => Result): Promise<Result> {
    const { database } = this.tables.sql;
    return whenFree(database.name, () => {
      if (commit === 'durably') this.commit();
      if (!database.inTransaction) this.#begin(commit);
      const result = this.#orRollBack(work);
      if (commit !== 'later' || performance.now() > this.#deadline) this.commit();
      return result;
    });
  }

  commit(): void {
    clearTimeout(this.#timer);
    if (this.tables.sql.database.inTransaction) this.#orRollBack(() => this.tables.sql.run('COMMIT'));
    this.#waiting.clear();
  }

  #begin(commit: Commit): void {
    const { database } = this.tables.sql;
    try {
      const synchronous = commit === 'durably' ? 'FULL' : 'NORMAL';
      database.exec(`PRAGMA synchronous = ${synchronous}; PRAGMA busy_timeout = 0; BEGIN IMMEDIATE`);
    } finally {
      database.exec(`PRAGMA busy_timeout = ${READ_TIMEOUT_MS}`);
    }
    this.#deadline = performance.now() + LONGEST_TRANSACTION_MS;
    this.#timer = setTimeout(() => {
      try {
        this.commit();
      } catch {
        // Its writers are told at their next write.
      }
    }, LONGEST_TRANSACTION_MS).unref();
  }

  #orRollBack<Result>(work: () => Result): Result {
    try {
      return work();
    } catch (error) {
      clearTimeout(this.#timer);
      for (const holder of this.#waiting) this.#failures.set(holder, error);
      this.#waiting.clear();
      this.tables.terms.forget();
      if (this.tables.sql.database.inTransaction) this.tables.sql.run('ROLLBACK');
      throw error;
    }
  }
}
