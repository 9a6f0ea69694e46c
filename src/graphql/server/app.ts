import { randomUUID } from 'node:crypto';
import { fastifyApolloHandler } from '@as-integrations/fastify';
import fastifyCookie from '@fastify/cookie';
import Fastify, { type FastifyError, type FastifyInstance, type FastifyServerOptions, LogController } from 'fastify';
import type { Gate } from '../../catalog/access/gate.js';
import { UserError } from '../../model/errors.js';
import { formatCount } from '../../model/phrases.js';
import { createApollo } from '../apollo.js';
import type { Backend } from '../backend.js';
import { RequestContext } from '../context.js';
import { refusalOf, statusOf } from '../errors.js';
import type { Limits } from '../limits.js';
import { addDownloadRoute } from './downloads.js';
import { addHealthRoutes, HEALTH_PATHS, Monitor } from './monitoring.js';
import { checkHost } from './origins.js';
import { addPreviewRoute } from './previews.js';
import { addSessionRoutes, requireViewer } from './sign-in.js';
import { addWebApp, SECURITY_HEADERS } from './web-app.js';

export interface AppOptions {
  gate: Gate;
  /** Names besides loopback's that the server answers to; undefined for any. */
  hosts: readonly string[] | undefined;
  webDir: string;
  logger: FastifyServerOptions['logger'];
}

/** A client that takes longer than this to send its request is cut off. */
const RECEIVE_TIMEOUT_MS = 120_000;

/** The web app sends it. A server that only programs use spends nothing on answers that they may never ask for. */
const WORK_AHEAD_HEADER = 'unseen-work-ahead';

/** Every route of the server, behind its guards. */
export async function createApp(backend: Backend, options: AppOptions): Promise<FastifyInstance> {
  const app = Fastify({
    logger: options.logger,
    logController: new LogController({ disableRequestLogging: true }),
    genReqId: () => randomUUID(),
    bodyLimit: backend.limits.bodyBytes,
    requestTimeout: RECEIVE_TIMEOUT_MS,
  });
  const monitor = new Monitor(app, backend);
  app.addHook('onRequest', async (request, reply) => {
    reply.headers(SECURITY_HEADERS).header('x-request-id', request.id);
    if (!HEALTH_PATHS.includes(request.url)) checkHost(request, options.hosts);
  });
  app.addHook('onSend', async (_, reply) => {
    // Otherwise a connection that is kept alive would hold up the shutdown.
    if (!app.server.listening) reply.header('connection', 'close');
  });
  app.setErrorHandler((thrown: FastifyError, request, reply) => {
    const error = inOurWords(thrown, backend.limits);
    monitor.noteError(request, error);
    if (statusOf(error) === 401) reply.header('www-authenticate', 'Bearer');
    return reply.code(statusOf(error)).send({ errors: [refusalOf(error)] });
  });
  await app.register(fastifyCookie);
  addHealthRoutes(app, backend.catalog);
  addSessionRoutes(app, options.gate);
  await app.register(async (scope) => {
    requireViewer(scope, options.gate);
    await addGraphql(scope, backend, monitor);
    addPreviewRoute(scope, backend);
    addDownloadRoute(scope, backend);
    monitor.addMetricsRoute(scope);
  });
  addWebApp(app, options.webDir);
  return app;
}

async function addGraphql(scope: FastifyInstance, backend: Backend, monitor: Monitor): Promise<void> {
  const apollo = createApollo(backend.limits);
  await apollo.start();
  scope.addHook('onClose', () => apollo.stop());
  scope.all('/graphql', async (request, reply) => {
    if (request.headers[WORK_AHEAD_HEADER]) backend.outlookOf(request.viewer).workAhead.want();
    const context = new RequestContext(backend, request.viewer, {
      onOperation: (operation) => Object.assign(request, { log: request.log.child({ operation }) }),
      onError: (error) => monitor.noteError(request, error),
    });
    const handle = fastifyApolloHandler(apollo, { context: async () => context });
    return context.deadline.race(Promise.resolve(handle.call(scope, request, reply)));
  });
}

/** Fastify's refusals of a malformed request, as ours. Anything else stays as it is. */
function inOurWords(error: FastifyError, limits: Limits): Error {
  const { statusCode = 500, message } = error;
  if (statusCode === 413) {
    const limit = `${formatCount(limits.bodyBytes)} bytes`;
    return new UserError('BODY_TOO_LARGE', `The request is larger than the limit of ${limit}.`, 'Send it in parts.');
  }
  if (statusCode === 415) return new UserError('UNSUPPORTED_MEDIA_TYPE', message, 'Send application/json.');
  return statusCode < 500 ? new UserError('BAD_REQUEST', message, 'Correct the request.') : error;
}
