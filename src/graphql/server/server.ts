import type { AddressInfo } from 'node:net';
import type { FastifyInstance } from 'fastify';
import { Gate } from '../../catalog/access/gate.js';
import { openMediaRoots } from '../../catalog/access/media-roots.js';
import { listTokens } from '../../catalog/access/tokens.js';
import type { Catalog } from '../../catalog/core/catalog.js';
import { viewOf } from '../../catalog/core/view.js';
import { resolveClaim } from '../../catalog/grouping/claims.js';
import { UserError } from '../../model/errors.js';
import { Backend } from '../backend.js';
import { DEFAULT_LIMITS, type Limits } from '../limits.js';
import { createApp } from './app.js';
import { isLoopback } from './origins.js';
import { WEB_DIR } from './web-app.js';

export interface ServerOptions {
  /** 4000 by default; 0 takes any free one. */
  port?: number;
  /** The address to listen on; 127.0.0.1 by default. Any other than loopback needs a token. */
  host?: string;
  /** The names that clients reach it by, such as a proxy's. Giving one needs a token too. */
  allowedHosts?: readonly string[];
  /** The only folders that it reads files under. By default, those of the catalog's collections when it starts. */
  mediaRoots?: readonly string[];
  /** Whose name reviews get while the catalog has no tokens. */
  reviewer?: string;
  limits?: Partial<Limits>;
  /** How long a running job may show no sign of life before this server takes it over; 15 seconds by default. */
  jobTakeoverMs?: number;
  /** `info` logs each request, and is the default of a shared server; otherwise `warn` is. */
  logLevel?: 'info' | 'warn' | 'error' | 'silent';
  /** Takes the log, as JSON Lines; stderr by default. */
  logStream?: { write(line: string): void };
  /** The files to serve at `/`, in place of the web app. */
  webDir?: string;
}

export interface RunningServer {
  /** Without a final slash. */
  url: string;
  /** Answers the requests that are under way, puts its job back into the queue, and stops. The catalog stays open. */
  close(): Promise<void>;
}

const DEFAULT_PORT = 4000;

/** How long the requests that are under way get at shutdown. */
const DRAIN_MS = 20_000;

/** Serves the catalog: GraphQL at `/graphql` and the web app at `/`. */
export async function startServer(catalog: Catalog, options: ServerOptions = {}): Promise<RunningServer> {
  const { port = DEFAULT_PORT, host = '127.0.0.1', allowedHosts = [], reviewer = 'local user' } = options;
  const isShared = !isLoopback(host) || allowedHosts.length > 0;
  if (isShared) await checkHasToken(catalog);

  const limits = { ...DEFAULT_LIMITS, ...options.limits };
  const backend = new Backend(catalog, limits, await openMediaRoots(catalog, options.mediaRoots));
  const app = await createApp(backend, {
    gate: new Gate(catalog, isShared ? undefined : { name: reviewer, role: 'admin' }),
    // A shared server cannot know its names unless it is told. A page under a false one has no token to send.
    hosts: isShared && allowedHosts.length === 0 ? undefined : allowedHosts.map((name) => name.toLowerCase()),
    webDir: options.webDir ?? WEB_DIR,
    logger: { level: options.logLevel ?? (isShared ? 'info' : 'warn'), stream: options.logStream ?? process.stderr },
  });
  const url = await listen(app, host, port);
  backend.start({
    takeoverMs: options.jobTakeoverMs,
    onFinished: ({ id, kind, state, error }) =>
      app.log.info({ job: id, kind, state, code: error?.code }, 'job finished'),
    onError: (err) => app.log.error({ err }, 'background work failed'),
  });
  // So that the first request for groups need not wait for all of it.
  const view = await viewOf(backend.catalog);
  backend.workshop.prepareGroups(view, await resolveClaim(view));
  return {
    url,
    async close() {
      const cutOff = setTimeout(() => app.server.closeAllConnections(), DRAIN_MS);
      await app.close().finally(() => clearTimeout(cutOff));
      await backend.close();
    },
  };
}

async function checkHasToken(catalog: Catalog): Promise<void> {
  if ((await listTokens(catalog)).some(({ revokedAt }) => revokedAt === undefined)) return;
  throw new UserError(
    'TOKEN_REQUIRED',
    'The catalog has no token, so the server will answer on loopback only.',
    'Make one with `unseen token add NAME --role admin`, and start the server again.',
  );
}

async function listen(app: FastifyInstance, host: string, port: number): Promise<string> {
  try {
    await app.listen({ host, port });
  } catch (error) {
    await app.close();
    const { code, message } = error as NodeJS.ErrnoException;
    const reason = code === 'EADDRINUSE' ? 'another program is using the port' : message;
    const remedy = 'Give another --port or --host; --port 0 takes any free one.';
    throw new UserError('CANNOT_LISTEN', `Cannot listen on ${host}, port ${port}: ${reason}.`, remedy, {
      cause: error,
    });
  }
  return `http://${host.includes(':') ? `[${host}]` : host}:${(app.server.address() as AddressInfo).port}`;
}
