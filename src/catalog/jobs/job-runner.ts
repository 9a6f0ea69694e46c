import { randomUUID } from 'node:crypto';
import { UserError } from '../../model/errors.js';
import { isFinished, JOB, type Job, type JobResult } from '../../model/job.js';
import type { Progress } from '../../model/progress.js';
import type { MediaRoots } from '../access/media-roots.js';
import type { Catalog } from '../core/catalog.js';
import type { JobCall } from './add-job.js';
import { changeJob, JOB_CALL } from './jobs.js';
import { isPassingFault } from './passing-faults.js';
import { pause } from './pause.js';
import { runInChild, workerDied } from './run-in-child.js';

const POLL_MS = 1_000;
const HEARTBEAT_MS = 500;
const RETRY_MS = 5_000;
const DEFAULT_TAKEOVER_MS = 15_000;
const MOST_CRASHES = 3;

export interface JobRunnerOptions {
  /** A running job that shows no sign of life for this long has lost its server, and is run again. */
  takeoverMs?: number;
  onFinished(job: Job): void;
  onError(error: unknown): void;
}

/**
 * Runs a catalog's jobs, together with the runners of any other servers. Every job can be run again from its start,
 * so one that was cut short by a restart, a crash or an outage simply goes back into the queue.
 */
export class JobRunner {
  readonly #name = randomUUID();
  readonly #closing = new AbortController();
  readonly #running: Promise<void>;
  #waking = new AbortController();
  /** Another server's job, timed on this server's clock, since the two clocks may disagree. */
  #watched = { mark: '', since: 0 };

  constructor(
    private readonly catalog: Catalog,
    private readonly roots: MediaRoots,
    private readonly options: JobRunnerOptions,
  ) {
    this.#running = this.#loop();
  }

  /** Looks at the queue now, rather than at the next poll. */
  wake(): void {
    this.#waking.abort();
  }

  /** Stops its job, if it has one, and puts that back into the queue. */
  close(): Promise<void> {
    this.#closing.abort();
    this.wake();
    return this.#running;
  }

  async #loop(): Promise<void> {
    while (!this.#closing.signal.aborted) {
      this.#waking = new AbortController();
      const pauseMs = await this.#step().catch((error) => {
        this.options.onError(error);
        return RETRY_MS;
      });
      await pause(pauseMs, this.#waking.signal);
    }
  }

  /** @returns how long to wait before the next step. */
  async #step(): Promise<number> {
    const next = (await this.catalog.graph.listRecords(JOB)).find(({ body }) => !isFinished(body));
    if (!next) return POLL_MS;
    const { name: id, version, body } = next;
    const ifUnchanged = (changes: Partial<Job>): Promise<Job | undefined> =>
      changeJob(this.catalog, id, (_, now) => (now === version ? changes : undefined));
    if (body.state === 'RUNNING') {
      if (!this.#hasStalled(`${id} ${version}`)) return POLL_MS;
      await ifUnchanged(afterFailure(body, workerDied('its server stopped answering')));
      return 0;
    }
    const start = { runner: this.#name, startedAt: new Date().toISOString(), progress: undefined, error: undefined };
    if (!(await ifUnchanged({ state: 'RUNNING', ...start }))) return 0;
    const job = await this.#run(id);
    if (job && isFinished(job)) this.options.onFinished(job);
    return job?.state === 'QUEUED' ? RETRY_MS : 0;
  }

  #hasStalled(mark: string): boolean {
    if (mark !== this.#watched.mark) this.#watched = { mark, since: performance.now() };
    return performance.now() - this.#watched.since >= (this.options.takeoverMs ?? DEFAULT_TAKEOVER_MS);
  }

  async #run(id: string): Promise<Job | undefined> {
    const { catalog, roots } = this;
    const ifMine = (change: (job: Job) => Partial<Job>): Promise<Job | undefined> =>
      changeJob(catalog, id, (job) => (job.state === 'RUNNING' && job.runner === this.#name ? change(job) : undefined));
    const call = (await catalog.graph.getRecord(JOB_CALL, id))!.body as JobCall;
    const [stop, ended] = [new AbortController(), new AbortController()];
    const signal = AbortSignal.any([stop.signal, this.#closing.signal]);
    let progress: Progress | undefined;

    const heartbeat = async (): Promise<void> => {
      while (await pause(HEARTBEAT_MS, ended.signal)) {
        try {
          const job = await ifMine(() => ({ progress }));
          if (!job || job.cancelRequested) stop.abort();
        } catch (error) {
          this.options.onError(error);
        }
      }
    };
    const beating = heartbeat();
    const order = { location: catalog.location, mediaRoots: roots.folders, hideIdentities: false, call };
    let outcome: (job: Job) => Partial<Job>;
    try {
      const result = (await runInChild(order, { signal, onProgress: (now) => (progress = now) })) as JobResult;
      outcome = () => ({ state: 'SUCCEEDED', result, progress: undefined });
    } catch (error) {
      if (!signal.aborted && !(error instanceof UserError)) this.options.onError(error);
      outcome = (job) => (signal.aborted ? { state: requeued(job) } : afterFailure(job, error));
    }
    ended.abort();
    await beating;
    return ifMine(outcome);
  }
}

function requeued({ cancelRequested }: Job): Job['state'] {
  return cancelRequested ? 'CANCELLED' : 'QUEUED';
}

function afterFailure(job: Job, thrown: unknown): Partial<Job> {
  const { code, message, remedy } =
    thrown instanceof UserError
      ? thrown
      : new UserError('INTERNAL_ERROR', 'The job failed.', "The server's log has the cause.");
  const hasDied = code === 'WORKER_DIED';
  const crashes = job.crashes + Number(hasDied);
  const mayPass = hasDied ? crashes < MOST_CRASHES : isPassingFault({ code });
  return { state: mayPass ? requeued(job) : 'FAILED', crashes, error: { code, message, remedy } };
}
