import { setTimeout as sleep } from 'node:timers/promises';
import type { FastifyInstance, FastifyRequest } from 'fastify';
import { GraphQLError } from 'graphql';
import { Counter, collectDefaultMetrics, Gauge, Histogram, Registry } from 'prom-client';
import { checkStores } from '../../catalog/browsing/readiness.js';
import type { Catalog } from '../../catalog/core/catalog.js';
import { listJobs } from '../../catalog/jobs/jobs.js';
import { UserError } from '../../model/errors.js';
import { isFinished } from '../../model/job.js';
import type { Backend } from '../backend.js';
import { isOutage, refusalOf } from '../errors.js';

export const HEALTH_PATHS = ['/healthz', '/readyz'];

const READINESS_TIMEOUT_MS = 3_000;

/** The process's own figures are collected once, however many servers it starts. */
const processMetrics = new Registry();
collectDefaultMetrics({ register: processMetrics });

/** One server's log lines and metrics. Neither holds a query, its variables or an asset's ID. */
export class Monitor {
  readonly #registry = Registry.merge([processMetrics]);
  readonly #durations = new Histogram({
    name: 'unseen_http_request_duration_seconds',
    help: 'How long requests took.',
    labelNames: ['route', 'status'],
    buckets: [0.002, 0.01, 0.05, 0.25, 1, 5, 30],
    registers: [this.#registry],
  });
  readonly #errors = new Counter({
    name: 'unseen_errors_total',
    help: 'Errors that clients were given.',
    labelNames: ['code'],
    registers: [this.#registry],
  });

  constructor(app: FastifyInstance, backend: Backend) {
    const { catalog } = backend;
    app.addHook('onResponse', async (request, { statusCode: status, elapsedTime }) => {
      const { method, routeOptions, viewer } = request;
      const route = routeOptions.url ?? 'other';
      this.#durations.observe({ route, status }, elapsedTime / 1000);
      request.log.info({ method, route, status, ms: Math.round(elapsedTime), by: viewer?.name }, 'answered');
    });
    this.#gauge(
      'unseen_revision',
      "The catalog's latest revision.",
      async () => (await catalog.graph.getHead()).number,
    );
    this.#gauge(
      'unseen_prepared_revision',
      "The latest revision for which the web app's answers were made ahead.",
      async () => backend.preparedRevision,
    );
    this.#gauge('unseen_jobs_unfinished', 'Jobs that are queued or running.', async () => {
      return (await listJobs(catalog)).filter((job) => !isFinished(job)).length;
    });
  }

  /** Its value is not a number while the store is down. */
  #gauge(name: string, help: string, read: () => Promise<number>): void {
    const gauge: Gauge = new Gauge({
      name,
      help,
      registers: [this.#registry],
      collect: async () => gauge.set(await promptly(read()).catch(() => Number.NaN)),
    });
  }

  noteError({ log }: FastifyRequest, error: unknown): void {
    if (error instanceof GraphQLError) this.#errors.inc({ code: 'INVALID_REQUEST' });
    else this.#errors.inc({ code: refusalOf(error).extensions.code });
    if (error instanceof UserError) {
      if (isOutage(error)) log.warn({ code: error.code }, error.message);
    } else if (!(error instanceof GraphQLError)) log.error({ err: error }, 'failed');
  }

  addMetricsRoute(scope: FastifyInstance): void {
    scope.get('/metrics', async (_, reply) =>
      reply.type(this.#registry.contentType).send(await this.#registry.metrics()),
    );
  }
}

/** Open to all and under any name, for an orchestrator's probes, so they tell no more than up or down. */
export function addHealthRoutes(app: FastifyInstance, catalog: Catalog): void {
  const quiet = { logLevel: 'warn' } as const;
  app.get('/healthz', quiet, async () => ({ status: 'ok' }));
  app.get('/readyz', quiet, async (request, reply) => {
    try {
      await promptly(checkStores(catalog));
      return { status: 'ready' };
    } catch (error) {
      request.log.warn((error as Error).message);
      return reply.code(503).send({ status: 'unavailable' });
    }
  });
}

/** A driver retries for far longer than a probe waits. */
async function promptly<Result>(work: Promise<Result>): Promise<Result> {
  const late = sleep(READINESS_TIMEOUT_MS, undefined, { ref: false }).then(() => {
    throw new Error(`A store did not answer within ${READINESS_TIMEOUT_MS} ms.`);
  });
  return Promise.race([work, late]);
}
