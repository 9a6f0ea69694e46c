import { UnionFind } from '../../grouping/union-find.js';
import { valueFor } from '../../model/batches.js';
import { bindsLink, type Claim } from '../../model/claim.js';
import type { ManifestLine } from '../../model/manifest.js';

/** Two assets in different partitions that must not be. */
export interface Crossing {
  a: { id: string; partition: string };
  b: { id: string; partition: string };
  /** What joins them, as a phrase. */
  cause: string;
}

/**
 * Finds what crosses a boundary from a manifest alone. It takes the groups that the lines state, and adds what they
 * should hold already: equal content, and each link that the claim binds.
 */
export class CrossingFinder {
  readonly #numbers = new Map<string, number>();
  readonly #bonds: number[] = [];
  readonly #placed: { node: number; id: string; partition: string; group: string }[] = [];
  readonly #containments: [holder: string, held: string][] = [];

  constructor(private readonly claim: Claim) {}

  add(line: ManifestLine): void {
    const { id, group, partition, alsoIn = [], links = [], contains = [] } = line;
    const node = this.#node(id);
    // No ID holds a control character, so these names cannot meet one.
    this.#bonds.push(node, this.#node(`\0${group}`));
    const content = line.sha256 ?? line.contentHash;
    if (content !== undefined && !line.commonBytes) this.#bonds.push(node, this.#node(`\x01${content}`));
    for (const { from = id, kind, to, pending } of links) {
      if (bindsLink(this.claim, kind, pending ? 'PENDING' : 'CONFIRMED'))
        this.#bonds.push(this.#node(from), this.#node(to));
    }
    for (const each of partition === null ? [] : [partition, ...alsoIn])
      this.#placed.push({ node, id, partition: each, group });
    for (const held of contains) this.#containments.push([id, held]);
  }

  /** One crossing for each group that has any, then each containment that crosses. */
  crossings(): Crossing[] {
    const sets = new UnionFind(this.#numbers.size);
    for (let i = 0; i < this.#bonds.length; i += 2) sets.join(this.#bonds[i]!, this.#bonds[i + 1]!);
    const firstIn = new Int32Array(this.#numbers.size).fill(-1);
    const crossings = new Map<number | string, Crossing>();
    for (const [i, b] of this.#placed.entries()) {
      const set = sets.find(b.node);
      if (firstIn[set] === -1) firstIn[set] = i;
      const a = this.#placed[firstIn[set]!]!;
      if (a.partition === b.partition || crossings.has(set)) continue;
      const cause = a.group === b.group ? `they share the group ${a.group}` : 'their content or lineage joins them';
      crossings.set(set, { a, b, cause });
    }
    const placeOf = new Map(this.#containments.length > 0 ? this.#placed.map((each) => [each.id, each]) : []);
    for (const [holder, held] of this.#containments) {
      const [a, b] = [placeOf.get(holder), placeOf.get(held)];
      if (a && b && a.partition !== b.partition)
        crossings.set(`${holder}\0${held}`, { a, b, cause: 'one contains the other' });
    }
    return [...crossings.values()];
  }

  #node(name: string): number {
    return valueFor(this.#numbers, name, () => this.#numbers.size);
  }
}
