import { QdrantClient } from '@qdrant/js-client-rest';
import { UserError } from '../../model/errors.js';
import type { Services } from '../store-location.js';

/** The first release with both the query API and sparse vectors. */
const OLDEST_VERSION = { major: 1, minor: 10 };
const DEFAULT_HTTP_PORT = 6333;
const DEFAULT_HTTPS_PORT = 443;

/** A Qdrant server whose failures come as `UserError`s. */
export class QdrantServer {
  readonly #client: QdrantClient;
  /** Without any user name or password in the URL, so that it can be shown. */
  readonly #address: string;

  constructor({ url, apiKey }: Services['qdrant']) {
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

  /** @returns nothing if the server answers with the expected status, by default that there is no such collection. */
  async call<Result>(request: (client: QdrantClient) => Promise<Result>, expected = 404): Promise<Result | undefined> {
    try {
      return await request(this.#client);
    } catch (error) {
      if ((error as Failure).status === expected) return undefined;
      throw this.#explain(error as Failure);
    }
  }

  /** A write counts only once it can be searched. */
  async write(request: (client: QdrantClient) => Promise<{ status: string }>): Promise<'done' | 'no collection'> {
    const result = await this.call(request);
    if (!result) return 'no collection';
    if (result.status === 'completed') return 'done';
    throw new UserError(
      'STORE_UNAVAILABLE',
      `Qdrant at ${this.#address} did not finish a write (${result.status}).`,
      'Check its load and free space, then run the command again.',
    );
  }

  #explain(cause: Failure): UserError {
    const { status, data, message } = cause;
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

/** What the client throws: a status and a body where the server answered, else the network's error. */
interface Failure extends Error {
  status?: number;
  data?: { status?: { error?: string } };
  cause?: { code?: string };
}
