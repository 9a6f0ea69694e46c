import { withRoom } from './searcher.js';

/** A priority queue of 32-bit integers that allocates nothing once it has grown. */
export class MinHeap {
  size = 0;
  #priorities = new Float32Array(1);
  #items = new Int32Array(1);

  get leastPriority(): number {
    return this.#priorities[0]!;
  }

  clear(): void {
    this.size = 0;
  }

  push(priority: number, item: number): void {
    if (this.size === this.#items.length) {
      this.#priorities = withRoom(this.#priorities, this.size + 1);
      this.#items = withRoom(this.#items, this.size + 1);
    }
    const priorities = this.#priorities;
    const items = this.#items;
    let at = this.size++;
    for (let parent = (at - 1) >> 1; at > 0 && priorities[parent]! > priority; parent = (at - 1) >> 1) {
      priorities[at] = priorities[parent]!;
      items[at] = items[parent]!;
      at = parent;
    }
    priorities[at] = priority;
    items[at] = item;
  }

  pop(): number {
    const priorities = this.#priorities;
    const items = this.#items;
    const least = items[0]!;
    const last = --this.size;
    let at = 0;
    for (let child = 1; child < last; child = 2 * at + 1) {
      child += Number(priorities[child + 1]! < priorities[child]!);
      if (priorities[child]! >= priorities[last]!) break;
      priorities[at] = priorities[child]!;
      items[at] = items[child]!;
      at = child;
    }
    priorities[at] = priorities[last]!;
    items[at] = items[last]!;
    return least;
  }
}
