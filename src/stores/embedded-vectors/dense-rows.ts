import { dot } from '../vector-math.js';
import { type Allowed, type Best, withRoom } from './searcher.js';

/** Dense vectors by slot, end to end in one array. */
export class DenseRows {
  count: number;

  constructor(
    readonly dimensions: number,
    public values = new Float32Array(0),
  ) {
    this.count = values.length / dimensions;
  }

  /** @returns the vector's slot. */
  push(vector: Float32Array): number {
    this.values = withRoom(this.values, (this.count + 1) * this.dimensions);
    this.values.set(vector, this.count * this.dimensions);
    return this.count++;
  }

  score(query: Float32Array, slot: number): number {
    return dot(query, this.values, slot * this.dimensions);
  }

  /** The exact search, for when there are too few vectors for an index to save anything. */
  scoreAll(query: Float32Array, { slots }: Allowed, best: Best): void {
    for (let i = 0; i < slots.length; i++) best.offer(slots[i]!, this.score(query, slots[i]!));
  }

  /** Without the room to spare. */
  used(): Float32Array {
    return this.values.subarray(0, this.count * this.dimensions);
  }
}
