import { setTimeout as sleep } from 'node:timers/promises';
import neo4j, { type Driver, type Result, type Session, type SessionConfig } from 'neo4j-driver';
import { UserError } from '../../model/errors.js';
import type { Services } from '../store-location.js';
import { isContended, isPassing, isUnreachable, translateError } from './errors.js';

export type Parameters = Record<string, unknown>;

/** Runs a query, and gives the first column of each row. Return one collected list: rows cost far more than items. */
export type Run = <Value>(cypher: string, parameters?: Parameters) => Promise<Value[]>;

/** Databases made by releases from 2026 on speak Cypher 25 unless told otherwise. */
const DIALECT = 'CYPHER 5 ';

const CONNECTION_TIMEOUT_MS = 5_000;
/** A firewall or load balancer drops an idle connection without a word, so an older one is tested before use. */
const LONGEST_UNCHECKED_IDLE_MS = 60_000;
/** Frees the locks of a client that stalled inside a transaction. */
const TRANSACTION_TIMEOUT_MS = 5 * 60_000;
/** Enough to pass over a pooled connection that a restart has broken. */
const MOST_CONNECTION_ATTEMPTS = 3;
const MOST_CONTENDED_ATTEMPTS = 40;
/** Enough for a cluster to elect a leader, or a server that is starting to open its database. */
const LONGEST_PASSING_FAILURE_MS = 20_000;
const PAUSE_STEP_MS = 50;

/** The connection to Neo4j. Everything goes to a cluster's leader, so no read is older than the head it was given. */
export class Server {
  readonly #driver: Driver;
  readonly #address: string;
  readonly #sessions: SessionConfig;
  #hasAnswered = false;

  constructor({ url, user = 'neo4j', password, database }: Services['neo4j']) {
    this.#address = checkedAddress(url);
    // A newly elected leader may not have applied all that the last one committed. Bookmarks make it wait.
    const isRouted = this.#address.startsWith('neo4j');
    this.#sessions = { database, bookmarkManager: isRouted ? neo4j.bookmarkManager() : undefined };
    this.#driver = neo4j.driver(url, password === undefined ? undefined : neo4j.auth.basic(user, password), {
      disableLosslessIntegers: true,
      connectionTimeout: CONNECTION_TIMEOUT_MS,
      connectionAcquisitionTimeout: 2 * CONNECTION_TIMEOUT_MS,
      connectionLivenessCheckTimeout: LONGEST_UNCHECKED_IDLE_MS,
      // Requests wait for the server rather than time out waiting for the pool. One that it has no thread for is retried.
      maxConnectionPoolSize: -1,
      fetchSize: -1,
      telemetryDisabled: true,
      notificationFilter: { minimumSeverityLevel: 'OFF' },
    });
  }

  /** One query as its own transaction. It may run twice. */
  readonly run: Run = (cypher, parameters) =>
    this.#retry((session) => firstColumn(session.run(DIALECT + cypher, parameters)));

  /** Runs `work` in one transaction. It may run twice, even after a commit whose answer was lost. */
  transact<Value>(work: (run: Run, isRetry: boolean) => Promise<Value>): Promise<Value> {
    return this.#retry(async (session, attempt) => {
      const transaction = session.beginTransaction({ timeout: TRANSACTION_TIMEOUT_MS });
      const run: Run = (cypher, parameters) => firstColumn(transaction.run(DIALECT + cypher, parameters));
      const value = await work(run, attempt > 1);
      await transaction.commit();
      return value;
    });
  }

  close(): Promise<void> {
    return this.#driver.close();
  }

  /** The driver's own retries wait a second after a deadlock, and half a minute for a server that is down. */
  async #retry<Value>(work: (session: Session, attempt: number) => Promise<Value>): Promise<Value> {
    let firstFailure: number | undefined;
    const started = Date.now();
    for (let attempt = 1; ; attempt++) {
      const session = this.#driver.session(this.#sessions);
      try {
        const value = await work(session, attempt);
        this.#hasAnswered = true;
        return value;
      } catch (error) {
        firstFailure ??= Date.now();
        // A long request may lose its connection at the very end. An address that never answered has had its time.
        const unansweredMs = Date.now() - (this.#hasAnswered ? firstFailure : started);
        const mayReconnect =
          isUnreachable(error) && attempt < MOST_CONNECTION_ATTEMPTS && unansweredMs < CONNECTION_TIMEOUT_MS;
        const mayWait = isPassing(error) && Date.now() - firstFailure < LONGEST_PASSING_FAILURE_MS;
        const mayRepeat = isContended(error) && attempt < MOST_CONTENDED_ATTEMPTS;
        if (!mayReconnect && !mayWait && !mayRepeat) throw translateError(error, this.#address);
      } finally {
        // Closing rolls back, which fails on a broken connection and must not hide why it broke.
        await session.close().catch(() => {});
      }
      await sleep(Math.random() * attempt * PAUSE_STEP_MS);
    }
  }
}

async function firstColumn<Value>(result: Result): Promise<Value[]> {
  return (await result).records.map((record) => record.get(0));
}

/** The server's address for messages. The URL itself is never shown, since a mistyped one may hold a password. */
function checkedAddress(text: string): string {
  const url = URL.canParse(text) ? new URL(text) : undefined;
  if (url?.hostname && /^(bolt|neo4j)(\+s|\+ssc)?:$/.test(url.protocol) && !url.username && !url.password) {
    return `${url.protocol}//${url.host}`;
  }
  throw new UserError(
    'INVALID_SERVICE_URL',
    'UNSEEN_NEO4J_URL is not a Bolt address.',
    'Write it like bolt://localhost:7687, and give any password in UNSEEN_NEO4J_PASSWORD.',
  );
}
