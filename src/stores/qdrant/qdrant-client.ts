import { setTimeout as sleep } from 'node:timers/promises';
import { QdrantClient } from '@qdrant/js-client-rest';
import { UserError } from '../../model/errors.js';
import type { Services } from '../store-location.js';

/** The first release with both the query API and sparse vectors. */
const OLDEST_VERSION = { major: 1, minor: 10 };
const DEFAULT_HTTP_PORT = 6333;
const DEFAULT_HTTPS_PORT = 443;

/** Enough to pass over a kept connection that a restart has broken. */
const MOST_CONNECTION_ATTEMPTS = 3;
/** A rate limit, a replica that is recovering, or a balancer that is changing nodes. */
const PASSING_STATUSES = [429, 502, 503, 504];
const LONGEST_PASSING_FAILURE_MS = 20_000;
/** Rate limits are counted by the minute, and the client passes on only the first digit of the wait that they name. */
const LONGEST_RATE_LIMIT_MS = 120_000;
const FIRST_PAUSE_MS = 50;

/** Known by their words, since a proxy that has lost its server answers 404 too, and that is no empty collection. */
const NO_COLLECTION = /collection.*(n't exist|not exist|not found)|not found.*collection/i;
export const COLLECTION_EXISTS = /already exists/i;

/** A Qdrant server whose failures come as `UserError`s. */
export class QdrantServer {
  /** For reads and writes of points. With replicas, a read must see every write that was acknowledged. */
  readonly reading: { consistency?: 'majority' };
  readonly writing: { wait: true; ordering?: 'medium' };
  readonly #client: QdrantClient;
  /** Without any user name or password in the URL, so that it can be shown. */
  readonly #address: string;

  constructor({ url, apiKey, replicas = 1 }: Services['qdrant']) {
    this.reading = replicas > 1 ? { consistency: 'majority' } : {};
    this.writing = replicas > 1 ? { wait: true, ordering: 'medium' } : { wait: true };
    const parsed = URL.canParse(url) ? new URL(url) : undefined;
    if (!parsed || !['http:', 'https:'].includes(parsed.protocol)) {
      throw new UserError(
        'INVALID_SERVICE_URL',
        'UNSEEN_QDRANT_URL is not an http or https URL.',
        'Give the address of its REST API, such as http://localhost:6333.',
      );
    }
    // The client would drop the URL's path, and add 6333 even to https or to a port 80 that was spelt out.
    const httpPort = /^[^/]*\/\/[^/]*:80(\/|$)/.test(url) ? 80 : DEFAULT_HTTP_PORT;
    const port = Number(parsed.port) || (parsed.protocol === 'https:' ? DEFAULT_HTTPS_PORT : httpPort);
    const prefix = parsed.pathname.replace(/\/+$/, '');
    this.#address = `${parsed.protocol}//${parsed.hostname}:${port}${prefix}`;
    this.#client = new QdrantClient({
      url: parsed.origin,
      port,
      prefix,
      // As a header, since the client's own option prints a warning on every run without TLS.
      headers: apiKey ? { 'api-key': apiKey } : {},
      checkCompatibility: false,
    });
  }

  async checkVersion(): Promise<void> {
    const version = (await this.call((client) => client.versionInfo()))?.version;
    const [major = 0, minor = 0] = String(version).split('.').map(Number);
    if (major > OLDEST_VERSION.major || (major === OLDEST_VERSION.major && minor >= OLDEST_VERSION.minor)) return;
    throw new UserError(
      'STORE_UNAVAILABLE',
      version ? `Qdrant at ${this.#address} is version ${version}.` : `The server at ${this.#address} is not Qdrant.`,
      `Point UNSEEN_QDRANT_URL at the REST API of Qdrant ${OLDEST_VERSION.major}.${OLDEST_VERSION.minor} or later.`,
    );
  }

  /**
   * Every request of ours can be repeated, and is after a failure that may pass: the client itself never retries.
   * @returns nothing if the server refuses in the expected words, by default that there is no such collection.
   */
  async call<Result>(
    request: (client: QdrantClient) => Promise<Result>,
    expected = NO_COLLECTION,
  ): Promise<Result | undefined> {
    let waitedMs = 0;
    for (let attempt = 1; ; attempt++) {
      try {
        return await request(this.#client);
      } catch (error) {
        const { status, data, retry_after: retrySeconds } = error as Failure;
        if (status! < 500 && expected.test(data?.status?.error ?? '')) return undefined;
        const pauseMs = Math.max((retrySeconds ?? 0) * 1000, FIRST_PAUSE_MS * 2 ** attempt);
        waitedMs += pauseMs;
        if (!mayRepeat(error as Failure, attempt, waitedMs)) throw this.#explain(error as Failure);
        await sleep(pauseMs);
      }
    }
  }

  /** A write counts only once it can be searched. @returns nothing if there is no such collection. */
  async write(request: (client: QdrantClient) => Promise<{ status: string }>): Promise<true | undefined> {
    const result = await this.call(request);
    if (!result) return undefined;
    if (result.status === 'completed') return true;
    throw new UserError(
      'STORE_UNAVAILABLE',
      `Qdrant at ${this.#address} did not finish a write (${result.status}).`,
      'Check its load and free space, then run the command again.',
    );
  }

  #explain(cause: Failure): UserError {
    const { data, message, status = cause.retry_after === undefined ? undefined : 429 } = cause;
    const refusal = (what: string, remedy: string): UserError =>
      new UserError('STORE_UNAVAILABLE', `Qdrant at ${this.#address} ${what}.`, remedy, { cause });
    if (status === 401 || status === 403) {
      return refusal(
        'refused the API key',
        'Set UNSEEN_QDRANT_API_KEY to a key that may create and write collections.',
      );
    }
    if (status) {
      return refusal(
        `answered ${status}: ${data?.status?.error ?? message}`,
        'See its log, then run the command again.',
      );
    }
    return refusal(
      `did not answer (${cause.cause?.code ?? message})`,
      'Check that it is running, and that UNSEEN_QDRANT_URL names its REST port (6333 by default).',
    );
  }
}

function mayRepeat({ status, cause, retry_after: retrySeconds }: Failure, attempts: number, waitedMs: number): boolean {
  if (retrySeconds !== undefined) return waitedMs < LONGEST_RATE_LIMIT_MS;
  if (PASSING_STATUSES.includes(status!)) return waitedMs < LONGEST_PASSING_FAILURE_MS;
  return cause !== undefined && attempts < MOST_CONNECTION_ATTEMPTS;
}

/** What the client throws: a status and a body where the server answered, else the network's error. */
interface Failure extends Error {
  status?: number;
  data?: { status?: { error?: string } };
  cause?: { code?: string };
  /** Seconds, in place of the status, where a rate limit says how long to wait. */
  retry_after?: number;
}
