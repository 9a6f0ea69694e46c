import { appendFileSync, closeSync, openSync, readSync } from 'node:fs';
import { valueFor } from '../model/batches.js';

/** Values filed under numbers in a new file, to be read back by number without ever holding all of them. */
export class Spool<Value> {
  readonly #places = new Map<number, [start: number, length: number][]>();
  #end = 0;

  constructor(private readonly path: string) {}

  add(key: number, value: Value): void {
    const bytes = Buffer.from(JSON.stringify(value));
    appendFileSync(this.path, bytes);
    valueFor(this.#places, key, () => []).push([this.#end, bytes.length]);
    this.#end += bytes.length;
  }

  /** In the order added. */
  *read(key: number): Generator<Value> {
    for (const [start, length] of this.#places.get(key) ?? []) {
      const [file, bytes] = [openSync(this.path, 'r'), Buffer.alloc(length)];
      try {
        readSync(file, bytes, 0, length, start);
      } finally {
        closeSync(file);
      }
      yield JSON.parse(bytes.toString());
    }
  }
}
