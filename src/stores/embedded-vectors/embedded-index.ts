import { mkdirSync, readdirSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { setImmediate as yieldToOthers } from 'node:timers/promises';
import { UserError } from '../../model/errors.js';
import { compareText } from '../../model/order.js';
import { translateError } from '../sqlite/errors.js';
import type { Space, VectorEntry, VectorIndex, VectorMatch, VectorOf, VectorSearch } from '../vector-index.js';
import { LoadedSpace } from './loaded-space.js';
import type { Searcher } from './searcher.js';
import { kindOf } from './vector-kinds.js';
import { type LoggedSpace, VectorLog } from './vector-log.js';

/** Changed whenever a searcher's arrays change their meaning, so that older checkpoints are passed over. */
const CHECKPOINT_SUFFIX = '.checkpoint-2';
const ENTRIES_PER_READ = 4_000;

/** A few milliseconds' worth: meanwhile this thread must hand the scan's workers their tasks, or answer requests. */
const QUERIES_BETWEEN_PAUSES = 8;

/** The index in the catalog's `index` folder, all of which can be deleted and put again. */
export function openEmbeddedIndex(catalogDir: string): VectorIndex {
  return new EmbeddedIndex(join(catalogDir, 'index'));
}

/**
 * The log is the truth. A space is searched in memory: from its checkpoint file where that is sound, then caught up
 * from the log, so that a small change costs a small amount.
 */
class EmbeddedIndex implements VectorIndex {
  readonly #log: VectorLog;
  readonly #loaded = new Map<string, LoadedSpace<unknown>>();

  constructor(private readonly dir: string) {
    mkdirSync(dir, { recursive: true });
    this.#log = this.#explainDamage(() => new VectorLog(join(dir, 'vectors.db')));
  }

  async put<In extends Space>(space: In, entries: readonly VectorEntry<In>[]): Promise<void> {
    const { encode } = kindOf(space);
    const latest = new Map(entries.map(({ key, vector }) => [key, encode(vector)]));
    // The order of arrival shapes an approximate index, and the caller's must not matter.
    const sorted = [...latest].map(([key, data]) => ({ key, data })).sort((a, b) => compareText(a.key, b.key));
    this.#explainDamage(() => this.#log.write(space, sorted));
  }

  async remove(space: Space, keys: readonly string[]): Promise<void> {
    const removals = keys.map((key) => ({ key, data: null }));
    this.#explainDamage(() => this.#log.write(space, removals));
  }

  async erase(space: Space, keys: readonly string[]): Promise<void> {
    const logged = this.#explainDamage(() => this.#log.find(space));
    if (!logged) return;
    this.#loaded.delete(logged.id);
    for (const name of readdirSync(this.dir))
      if (name.startsWith(logged.id)) rmSync(join(this.dir, name), { force: true });
    this.#explainDamage(() => this.#log.erase(logged, keys));
  }

  async has(space: Space, keys: readonly string[]): Promise<boolean[]> {
    return this.#explainDamage(() => this.#log.has(space, keys));
  }

  async count(space: Space): Promise<number> {
    return this.#explainDamage(() => this.#log.count(space));
  }

  async get<In extends Space>(space: In, keys: readonly string[]): Promise<(VectorOf<In> | undefined)[]> {
    const { decode } = kindOf(space);
    return this.#explainDamage(() => this.#log.get(space, keys)).map((data) => data && (decode(data) as VectorOf<In>));
  }

  async search<In extends Space>(
    space: In,
    queries: readonly VectorOf<In>[],
    search: VectorSearch,
  ): Promise<VectorMatch[][]> {
    const { asQuery, decode, loadSearcher } = kindOf(space);
    const newSearcher = await loadSearcher();
    const loaded = this.#explainDamage(() => {
      const logged = this.#log.find(space);
      return logged && this.#caughtUp(logged, newSearcher, decode);
    });
    const results: VectorMatch[][] = [];
    for (const query of queries) {
      if (results.push(loaded?.search(asQuery(query), search) ?? []) % QUERIES_BETWEEN_PAUSES === 0)
        await yieldToOthers();
    }
    return results;
  }

  #caughtUp(
    logged: LoggedSpace,
    newSearcher: () => Searcher<unknown>,
    decode: (data: Buffer) => unknown,
  ): LoadedSpace<unknown> {
    const empty = (): LoadedSpace<unknown> => new LoadedSpace(newSearcher(), this.#checkpointPath(logged));
    const catchUp = (loaded: LoadedSpace<unknown>): LoadedSpace<unknown> => {
      for (;;) {
        const entries = this.#log.after(logged, loaded.position, ENTRIES_PER_READ);
        if (entries.length === 0) return loaded;
        loaded.apply(entries, decode);
      }
    };
    let loaded = this.#loaded.get(logged.id);
    // Out of the map while it changes, so that a failure leaves nothing half applied.
    this.#loaded.delete(logged.id);
    if (!loaded) {
      try {
        loaded = empty();
        loaded.restore();
      } catch {
        // Whatever is wrong with the checkpoint, the log holds all that it did.
        loaded = empty();
      }
    }
    if (catchUp(loaded).isWasteful) {
      rmSync(this.#checkpointPath(logged), { force: true });
      loaded = catchUp(empty());
    }
    this.#loaded.set(logged.id, loaded);
    return loaded;
  }

  async drop(space: Space): Promise<void> {
    const logged = this.#explainDamage(() => this.#log.find(space));
    if (logged) this.#drop(logged);
  }

  async clear(): Promise<void> {
    for (const logged of this.#explainDamage(() => this.#log.list())) this.#drop(logged);
  }

  #drop(logged: LoggedSpace): void {
    this.#explainDamage(() => this.#log.drop(logged));
    this.#loaded.delete(logged.id);
    rmSync(this.#checkpointPath(logged), { force: true });
  }

  async close(): Promise<void> {
    this.#log.close();
    for (const loaded of this.#loaded.values()) loaded.save();
    this.#loaded.clear();
  }

  #checkpointPath({ id }: LoggedSpace): string {
    return join(this.dir, id + CHECKPOINT_SUFFIX);
  }

  #explainDamage<Result>(work: () => Result): Result {
    try {
      return work();
    } catch (cause) {
      if (!/^SQLITE_(CORRUPT|NOTADB)/.test(String((cause as { code?: string }).code)))
        throw translateError(cause, this.dir);
      throw new UserError(
        'INDEX_DAMAGED',
        `The vector index in ${this.dir} is damaged.`,
        'Delete that folder and run `unseen scan`, which builds it again. Nothing else is lost.',
        { cause },
      );
    }
  }
}
