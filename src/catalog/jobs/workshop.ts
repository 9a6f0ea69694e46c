import { setMaxListeners } from 'node:events';
import { PassThrough, type Writable } from 'node:stream';
import pLimit from 'p-limit';
import type { Claim } from '../../model/claim.js';
import { UserError } from '../../model/errors.js';
import type { MediaRoots } from '../access/media-roots.js';
import type { Catalog } from '../core/catalog.js';
import { touchedBetween } from '../core/touched.js';
import type { View } from '../core/view.js';
import { runInChild } from './run-in-child.js';
import type { Call, TaskArgs, TaskResult, Tasks } from './tasks.js';

/** Work on up to this many nodes or items is over before a process could start. */
export const LARGEST_WORK_IN_PLACE = 10_000;
const MOST_PROCESSES = 2;
const MOST_WAITING = 32;

export interface WorkOptions {
  /** The server's own catalog, or that with its identities hidden. */
  catalog: Catalog;
  /** How many nodes or items it works on. Leave it out where that does not bound the time. */
  size?: number;
  /** Its process runs at a low priority. */
  givesWay?: boolean;
  output?: Writable;
  signal?: AbortSignal;
}

/** Does the heavy work of requests in other processes, so that the server keeps answering. */
export class Workshop {
  readonly #turn = pLimit(MOST_PROCESSES);
  readonly #closing = new AbortController();
  readonly #grouped = new Map<string, { at: number; done: Promise<void> }>();

  constructor(
    private readonly catalog: Catalog,
    private readonly roots: MediaRoots,
  ) {
    setMaxListeners(0, this.#closing.signal);
  }

  async run<Name extends keyof Tasks>(
    options: WorkOptions,
    name: Name,
    ...args: TaskArgs<Name>
  ): Promise<TaskResult<Name>> {
    const { catalog, size = Number.POSITIVE_INFINITY, output, givesWay } = options;
    const call = [name, ...args] as unknown as Call;
    if (size <= LARGEST_WORK_IN_PLACE) {
      const { runTask } = await import('./tasks.js');
      const workplace = { catalog, job: {}, output: output ?? new PassThrough() };
      return (await runTask(workplace, call)) as TaskResult<Name>;
    }
    if (this.#turn.pendingCount >= MOST_WAITING) {
      throw new UserError('SERVER_BUSY', 'Too much whole-catalog work is waiting already.', 'Try again in a while.');
    }
    const hideIdentities = catalog !== this.catalog;
    const order = { location: catalog.location, mediaRoots: this.roots.folders, hideIdentities, call };
    const signal = AbortSignal.any([this.#closing.signal, options.signal ?? this.#closing.signal]);
    return (await this.#turn(() => runInChild(order, { output, signal, givesWay }))) as TaskResult<Name>;
  }

  /** Brings a large catalog's stored groups up to the view, unless so little has changed that any reader can. */
  prepareGroups(view: View, claim: Claim): Promise<void> | undefined {
    if (view.nodeCount <= LARGEST_WORK_IN_PLACE) return undefined;
    const key = JSON.stringify(claim);
    const earlier = this.#grouped.get(key);
    if (earlier && earlier.at >= view.at) return earlier.done;
    const done = (async () => {
      await earlier?.done;
      if (earlier && (await isSmallChange(view, earlier.at))) return;
      await this.run({ catalog: this.catalog }, 'group', claim, view.at);
    })();
    this.#grouped.set(key, { at: view.at, done });
    done.catch(() => this.#grouped.delete(key));
    return done;
  }

  /** Stops all that is under way or waiting. */
  async close(): Promise<void> {
    this.#closing.abort(new UserError('SERVER_BUSY', 'The server is stopping.', 'Try again in a while.'));
    await Promise.all(Array.from({ length: MOST_PROCESSES }, () => this.#turn(() => {})));
  }
}

async function isSmallChange(view: View, since: number): Promise<boolean> {
  const touched = await touchedBetween(view.graph, since, view.at);
  return touched !== undefined && touched.size <= LARGEST_WORK_IN_PLACE;
}
