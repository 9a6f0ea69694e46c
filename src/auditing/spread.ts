/** In a `Spread`: no partition. */
export const NOWHERE = -1;

/** The first and last partition that each node reaches, which is all it takes to tell whether it crosses. */
export class Spread {
  readonly first: Int32Array;
  readonly last: Int32Array;

  /** @param members the assets of each partition, in the partitions' order. */
  constructor(nodeCount: number, members: readonly Int32Array[], keyOf: (asset: number) => number) {
    this.first = new Int32Array(nodeCount).fill(NOWHERE);
    this.last = new Int32Array(nodeCount).fill(NOWHERE);
    for (const [partition, assets] of members.entries()) {
      for (const asset of assets) {
        const key = keyOf(asset);
        if (this.first[key] === NOWHERE) this.first[key] = partition;
        this.last[key] = partition;
      }
    }
  }

  has(key: number): boolean {
    return this.first[key] !== NOWHERE && this.first[key] !== undefined;
  }

  crosses(key: number): boolean {
    return this.first[key] !== this.last[key];
  }

  /** Whether the two are distinct, and some partition of one differs from some partition of the other. */
  separates(a: number, b: number): boolean {
    if (a === b || !this.has(a) || !this.has(b)) return false;
    return this.first[a] !== this.last[b] || this.last[a] !== this.first[b];
  }
}
