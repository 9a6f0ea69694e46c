import type { VectorMatch, VectorSearch } from '../vector-index.js';
import { readCheckpoint, writeCheckpoint } from './checkpoint-file.js';
import { type Allowed, Best, type Searcher, withRoom } from './searcher.js';
import type { LogEntry } from './vector-log.js';

/** One space in memory, as of a position in the log. A removed or replaced vector keeps its slot, but never matches. */
export class LoadedSpace<Vector> {
  position = 0;
  #keys: string[] = [];
  readonly #slotOf = new Map<string, number>();
  /** By slot. */
  #isLive = new Uint8Array(0);
  #savedSlots = 0;
  /** By the set that a search is among; under `this` for a search among all. */
  #allowed = new WeakMap<object, Allowed>();

  constructor(
    private readonly searcher: Searcher<Vector>,
    private readonly checkpointPath: string,
  ) {}

  /** Most of its slots are dead, so it should be built afresh. */
  get isWasteful(): boolean {
    return this.#keys.length > 2 * this.#slotOf.size + this.searcher.worthSaving;
  }

  apply(entries: readonly LogEntry[], decode: (data: Buffer) => Vector): void {
    const vectors: Vector[] = [];
    this.#isLive = withRoom(this.#isLive, this.#keys.length + entries.length);
    for (const { position, key, data } of entries) {
      this.position = position;
      const earlier = this.#slotOf.get(key);
      if (earlier !== undefined) this.#isLive[earlier] = 0;
      this.#slotOf.delete(key);
      if (!data) continue;
      this.#isLive[this.#keys.length] = 1;
      this.#slotOf.set(key, this.#keys.length);
      this.#keys.push(key);
      vectors.push(decode(data));
    }
    this.searcher.add(vectors);
    this.#allowed = new WeakMap();
  }

  search(query: Vector, search: VectorSearch): VectorMatch[] {
    const best = new Best(this.#keys, search);
    this.searcher.search(query, this.#allowedAmong(search.among), best);
    return best.matches();
  }

  #allowedAmong(among: ReadonlySet<string> | undefined): Allowed {
    let allowed = this.#allowed.get(among ?? this);
    if (allowed) return allowed;
    const mask = among ? new Uint8Array(this.#keys.length) : this.#isLive;
    for (const key of among ?? []) {
      const slot = this.#slotOf.get(key);
      if (slot !== undefined) mask[slot] = 1;
    }
    const slots = new Int32Array(this.#keys.length);
    let count = 0;
    for (let slot = 0; slot < slots.length; slot++) if (mask[slot]) slots[count++] = slot;
    allowed = { mask, slots: slots.subarray(0, count) };
    this.#allowed.set(among ?? this, allowed);
    return allowed;
  }

  /** Starts from the checkpoint. If that throws, this object is of no more use. */
  restore(): void {
    const [header, isLive, ...arrays] = readCheckpoint(this.checkpointPath);
    this.searcher.restore(arrays, this.checkpointPath);
    [this.position, this.#keys] = JSON.parse(new TextDecoder().decode(header));
    this.#isLive = new Uint8Array(isLive!);
    this.#savedSlots = this.#keys.length;
    for (const [slot, key] of this.#keys.entries()) if (this.#isLive[slot]) this.#slotOf.set(key, slot);
  }

  /** Writes a checkpoint, unless catching up from the last one is quicker. */
  save(): void {
    if (this.#keys.length - this.#savedSlots < this.searcher.worthSaving) return;
    const header = Buffer.from(JSON.stringify([this.position, this.#keys]));
    writeCheckpoint(this.checkpointPath, (path) => [header, this.#isLive, ...this.searcher.save(path)]);
    this.#savedSlots = this.#keys.length;
  }
}
