import type { NodeNo } from '../model/asset.js';
import { valueFor } from '../model/batches.js';

const NONE = -1;

/** By node number, a set of entities. Nearly every node has one or none, so a set is one number in a flat array. */
export class KeySets {
  /** An entity, `NONE`, or below that, counting down, a place in `lists`. */
  readonly #cells: Int32Array;
  /** The cells that each node has been given since it was last settled, where they differ. */
  readonly #unsettled = new Map<NodeNo, Set<number>>();

  /** @param lists shared by all `KeySets` that take cells from each other. */
  constructor(
    nodeCount: number,
    private readonly lists: NodeNo[][] = [],
  ) {
    this.#cells = new Int32Array(nodeCount).fill(NONE);
  }

  has(node: NodeNo): boolean {
    return this.#cells[node] !== NONE;
  }

  /** In ascending order. The list may be shared, so never change it. */
  of(node: NodeNo): readonly NodeNo[] {
    return this.#listOf(this.#cells[node]!);
  }

  /** As `of`, without making a list. */
  forEach(node: NodeNo, visit: (entity: NodeNo) => void): void {
    const cell = this.#cells[node]!;
    if (cell > NONE) visit(cell);
    else if (cell < NONE) for (const entity of this.#listOf(cell)) visit(entity);
  }

  /** An empty one, which can take from this and give to it. */
  sibling(): KeySets {
    return new KeySets(this.#cells.length, this.lists);
  }

  /** Gives a node an entity, or another's cell. One that is given several shows only the first until `settle`. */
  add(node: NodeNo, cell: number): void {
    const held = this.#cells[node]!;
    if (cell === NONE || cell === held) return;
    if (held === NONE) this.#cells[node] = cell;
    else valueFor(this.#unsettled, node, () => new Set([held])).add(cell);
  }

  addFrom(node: NodeNo, source: KeySets, sourceNode: NodeNo): void {
    this.add(node, source.#cells[sourceNode]!);
  }

  settle(): void {
    for (const [node, cells] of this.#unsettled) {
      const entities = new Set([...cells].flatMap((cell) => this.#listOf(cell)));
      this.#cells[node] = NONE - this.lists.push([...entities].sort((a, b) => a - b));
    }
    this.#unsettled.clear();
  }

  #listOf(cell: number): readonly NodeNo[] {
    if (cell < NONE) return this.lists[NONE - 1 - cell]!;
    return cell === NONE ? [] : [cell];
  }
}
