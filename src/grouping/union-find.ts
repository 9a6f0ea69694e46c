/** Disjoint sets over 0 to `size - 1`. A set's representative is its lowest element, whatever order the joins came in. */
export class UnionFind {
  readonly #parent: Int32Array;

  constructor(size: number) {
    this.#parent = new Int32Array(size);
    for (let element = 0; element < size; element++) this.#parent[element] = element;
  }

  find(element: number): number {
    const parent = this.#parent;
    let current = element;
    while (parent[current] !== current) {
      const grandparent = parent[parent[current]!]!;
      parent[current] = grandparent;
      current = grandparent;
    }
    return current;
  }

  /** @returns whether the two were apart. */
  join(a: number, b: number): boolean {
    const rootA = this.find(a);
    const rootB = this.find(b);
    if (rootA < rootB) this.#parent[rootB] = rootA;
    else this.#parent[rootA] = rootB;
    return rootA !== rootB;
  }
}
