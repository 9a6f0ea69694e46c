import { availableParallelism } from 'node:os';
import type { Tinypool } from 'tinypool';
import { batchesOf } from '../../model/batches.js';
import type * as tasks from './worker.js';

type Tasks = typeof tasks;
type ItemOf<Name extends keyof Tasks> = Parameters<Tasks[Name]>[0]['items'][number];
type ResultOf<Name extends keyof Tasks> = Awaited<ReturnType<Tasks[Name]>>[number];

/** Threads run compiled code, also when this file is run from `src`. */
const WORKER_URL = new URL('../../../dist/catalog/scan/worker.js', import.meta.url).href;

/** While one task waits for its picture to be decoded, the other computes. */
const TASKS_PER_THREAD = 2;

/** Large enough to hide the cost of a message, and small enough to keep progress moving. */
const LARGEST_BATCH = 16;

/** Runs the tasks of `worker.ts` on all cores. No thread is started until there is work for it. */
export class Workers {
  #pool: Promise<Tinypool> | undefined;

  constructor(
    private readonly settings: tasks.WorkerSettings,
    private readonly signal?: AbortSignal,
  ) {}

  /** One result for each item, in their order. `onDone` hears how many more are done. */
  async map<Name extends keyof Tasks>(
    name: Name,
    items: readonly ItemOf<Name>[],
    onDone?: (count: number) => void,
  ): Promise<ResultOf<Name>[]> {
    if (items.length === 0) return [];
    this.#pool ??= startPool(items.length);
    const pool = await this.#pool;
    const lanes = pool.options.maxThreads * TASKS_PER_THREAD;
    const batches = [...batchesOf(items, Math.min(LARGEST_BATCH, Math.ceil(items.length / lanes / 4)))];
    const results: ResultOf<Name>[][] = [];
    let next = 0;
    const runLane = async (): Promise<void> => {
      for (let i = next++; i < batches.length; i = next++) {
        this.signal?.throwIfAborted();
        results[i] = await pool.run({ ...this.settings, items: batches[i] }, { name });
        onDone?.(batches[i]!.length);
      }
    };
    // Every lane ends before a failure is thrown: stopping a thread in the middle of a decode can crash the process.
    for (const lane of await Promise.allSettled(Array.from({ length: lanes }, runLane))) {
      if (lane.status === 'rejected') throw lane.reason;
    }
    return results.flat();
  }

  async close(): Promise<void> {
    await (await this.#pool)?.destroy();
  }
}

async function startPool(itemCount: number): Promise<Tinypool> {
  const { Tinypool } = await import('tinypool');
  const threads = Math.min(availableParallelism(), Math.ceil(itemCount / LARGEST_BATCH));
  return new Tinypool({
    filename: WORKER_URL,
    minThreads: threads,
    maxThreads: threads,
    concurrentTasksPerWorker: TASKS_PER_THREAD,
    // With it a thread blocks between tasks, and never hears that a picture has been decoded.
    useAtomics: false,
  });
}
