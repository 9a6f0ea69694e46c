import { crc32 } from 'node:zlib';
import { UserError } from '../../model/errors.js';
import type { Lease } from '../graph-store.js';
import { leaseLostError } from '../store-errors.js';
import type { Parameters, Run, Server } from './server.js';

/**
 * Each catalog, and each cache of groups, owns this many integer keys from its `base` up. So one small index entry
 * finds a thing within its catalog, and a range of keys covers that catalog and no other.
 */
export const KEYS_PER_SCOPE = 2 ** 32;

export const UNDO_BATCH_SIZE = 10_000;

/** Text of any length as an offset from a base. Texts can share one, so a query compares the text as well. */
export function offsetOf(text: string): number {
  return crc32(text);
}

/** The condition that a node or relationship holds at revision `$at`. */
export function holds(variable: string): string {
  return `${variable}.added <= $at AND (${variable}.retired IS NULL OR ${variable}.retired > $at)`;
}

/** Finds the node with a number. Without the hint, a plan made while the database was small would scan it. */
export function matchNode(variable: string, no: string): string {
  return `MATCH (${variable}:Node {uid: $base + toInteger(${no})}) USING INDEX ${variable}:Node(uid)`;
}

/** Matches as `x` the catalog's nodes with a label, by one of their indexed keys. */
export function inCatalog(label: string, key: string): string {
  return `MATCH (x:${label}) USING INDEX x:${label}(${key})
    WHERE x.${key} >= $base AND x.${key} < $base + ${KEYS_PER_SCOPE}`;
}

export const MATCH_CATALOG = 'MATCH (catalog:Catalog {name: $catalog})';

/** Writing first locks the lease until the transaction ends, so it cannot change hands after the check. */
export const LOCK_LEASE = `MATCH (lease:Lease {catalog: $catalog, name: $name}) USING INDEX lease:Lease(catalog, name)
  SET lease.turn = lease.turn + 1 WITH lease`;

/** One catalog in the database. Its queries all get `$catalog` and `$base`. */
export class Scope {
  readonly run: Run;

  constructor(
    readonly server: Server,
    readonly catalog: string,
    readonly base: bigint,
  ) {
    this.run = this.#scoped(server.run);
  }

  /** The list that a query collects. */
  async list<Item>(cypher: string, parameters?: Parameters): Promise<Item[]> {
    return (await this.run<Item[]>(cypher, parameters))[0] ?? [];
  }

  /** Runs `work` in one transaction if the lease is still held, and extends the lease. */
  under<Value>(lease: Lease, work: (run: Run) => Promise<Value>): Promise<Value> {
    return this.server.transact(async (unscoped) => {
      const run = this.#scoped(unscoped);
      await hold(run, lease);
      return work(run);
    });
  }

  /** As `under`, for work that only creates. It locks the lease last, so several can be under way and commit in turn. */
  alongside(lease: Lease, work: (run: Run) => Promise<void>): Promise<void> {
    return this.server.transact(async (unscoped, isRetry) => {
      const run = this.#scoped(unscoped);
      // The try before may still be committing, and `work` must see what it wrote.
      if (isRetry) await hold(run, lease);
      await work(run);
      await hold(run, lease);
    });
  }

  /** Repeats a change to at most `$limit` things, which returns their count, a transaction each, until none is left. */
  async drain(lease: Lease, cypher: string, parameters: Parameters): Promise<void> {
    const step = (run: Run): Promise<number[]> => run(cypher, { ...parameters, limit: BigInt(UNDO_BATCH_SIZE) });
    while ((await this.under(lease, step))[0] === UNDO_BATCH_SIZE);
  }

  refuseAsGone(): never {
    throw new UserError(
      'NO_CATALOG',
      `The catalog ${this.catalog} was removed from Neo4j while it was open.`,
      'Restore the database, or start again and ingest the data anew.',
    );
  }

  #scoped(run: Run): Run {
    return (cypher, parameters) => run(cypher, { catalog: this.catalog, base: this.base, ...parameters });
  }
}

async function hold(run: Run, lease: Lease): Promise<void> {
  const [isHeld] = await run(
    `${LOCK_LEASE} WHERE lease.holder = $holder SET lease.expires = timestamp() + toInteger($ttlMs) RETURN true`,
    { ...lease },
  );
  if (!isHeld) throw leaseLostError();
}
