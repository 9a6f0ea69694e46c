import { UserError } from '../../model/errors.js';
import type { Catalog } from '../core/catalog.js';
import { type View, viewOf } from '../core/view.js';
import { isPassingFault } from '../jobs/passing-faults.js';
import { pause } from '../jobs/pause.js';
import { LARGEST_WORK_IN_PLACE } from '../jobs/workshop.js';
import type { Question } from './usual-questions.js';

const POLL_MS = 500;
/** A reviewer's verdicts come quicker than this, and each would make the work worthless. */
const LEAST_QUIET_MS = 2_000;
const WANTED_FOR_MS = 24 * 3_600_000;

/**
 * Asks some questions whenever a large catalog has changed and come to rest, one at a time, so that their answers are
 * there before anyone else asks. It does nothing until it is wanted, and stops a day after it last was.
 */
export class WorkAhead {
  /** The last revision for which it got through all the questions. */
  preparedRevision = 0;
  readonly #closing = new AbortController();
  #running: Promise<void> | undefined;
  #wantedUntil = 0;

  constructor(
    private readonly catalog: Catalog,
    private readonly questionsOf: (view: View) => AsyncIterable<Question>,
    private readonly onError: (error: unknown) => void,
  ) {}

  want(): void {
    this.#wantedUntil = Date.now() + WANTED_FOR_MS;
    this.#running ??= this.#loop().finally(() => (this.#running = undefined));
  }

  async close(): Promise<void> {
    this.#closing.abort();
    await this.#running;
  }

  async #loop(): Promise<void> {
    let [seen, startAt, quietMs] = [-1, 0, 0];
    while (Date.now() < this.#wantedUntil && (await pause(POLL_MS, this.#closing.signal))) {
      const now = performance.now();
      try {
        const view = await viewOf(this.catalog);
        if (view.at !== seen) [seen, startAt] = [view.at, now + quietMs];
        if (view.at === this.preparedRevision || now < startAt) continue;
        // Work that a change overtook is waited out next time, so that a long scan is not left with half the machine.
        quietMs = (await this.#prepare(view)) ? LEAST_QUIET_MS : Math.max(LEAST_QUIET_MS, performance.now() - now);
      } catch (error) {
        if (!(error instanceof UserError)) this.onError(error);
        // An outage may pass, but what ran out of memory once would again.
        if (error instanceof UserError && error.code !== 'WORKER_DIED') startAt = performance.now() + LEAST_QUIET_MS;
        else startAt = Number.POSITIVE_INFINITY;
      }
    }
  }

  /** @returns false if the catalog changed before it was done. */
  async #prepare(view: View): Promise<boolean> {
    // In a small catalog no answer takes long, and making them all would hold up the server.
    if (view.nodeCount > LARGEST_WORK_IN_PLACE) {
      for await (const ask of this.questionsOf(view)) {
        if (this.#closing.signal.aborted || (await view.graph.getHead()).number !== view.at) return false;
        await ask().catch((error) => {
          if (!(error instanceof UserError) || isPassingFault(error)) throw error;
        });
      }
    }
    this.preparedRevision = view.at;
    return true;
  }
}
