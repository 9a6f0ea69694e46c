import type { NodeNo } from '../model/asset.js';
import type { LinkColumns, LinkKind } from '../model/link.js';
import { sortedDistinct } from '../model/order.js';

const CELLS_PER_LINK = 4;
const KIND_UNIT = 4;
const TO_UNIT = KIND_UNIT * 2 ** 16;
/** Up to this many links from one node, an insertion sort beats a call to the built-in one. */
const FEW_LINKS = 16;

/** Gathers links into columns whose order is the same whichever store they came from, and however they arrive. */
export class LinkColumnsBuilder {
  #cells = new Int32Array(256 * CELLS_PER_LINK);
  #length = 0;
  #lastFrom = -1;
  readonly #isUsed: boolean[] = [];

  /** Takes a link with any code for its kind, and its index in `STATUSES`. */
  add(from: NodeNo, to: NodeNo, code: number, status: number): void {
    if (this.#length === this.#cells.length) {
      const full = this.#cells;
      this.#cells = new Int32Array(full.length * 2);
      this.#cells.set(full);
    }
    this.#cells[this.#length++] = from;
    this.#cells[this.#length++] = to;
    this.#cells[this.#length++] = code;
    this.#cells[this.#length++] = status;
    this.#lastFrom = Math.max(this.#lastFrom, from);
    this.#isUsed[code] = true;
  }

  /** The links in order of `from`, `to`, kind and status. */
  build(kindOf: (code: number) => LinkKind): LinkColumns {
    const kinds = sortedDistinct(this.#isUsed.flatMap((_, code) => kindOf(code)));
    const kindIndexes = this.#isUsed.map((_, code) => kinds.indexOf(kindOf(code)));
    const cells = this.#cells.subarray(0, this.#length);

    // A counting sort by `from`, with the rest of each link packed into one number that sorts in the promised order.
    const ends = new Int32Array(this.#lastFrom + 2);
    for (let cell = 0; cell < cells.length; cell += CELLS_PER_LINK) ends[cells[cell]! + 1]!++;
    for (let no = 1; no < ends.length; no++) ends[no]! += ends[no - 1]!;
    const packed = new Float64Array(cells.length / CELLS_PER_LINK);
    for (let cell = 0; cell < cells.length; cell += CELLS_PER_LINK) {
      const kind = kindIndexes[cells[cell + 2]!]!;
      packed[ends[cells[cell]!]!++] = cells[cell + 1]! * TO_UNIT + kind * KIND_UNIT + cells[cell + 3]!;
    }
    return { ...unpack(packed, ends), kinds };
  }
}

function unpack(packed: Float64Array, ends: Int32Array): Omit<LinkColumns, 'kinds'> {
  const count = packed.length;
  const [from, to] = [new Int32Array(count), new Int32Array(count)];
  const [kind, status] = [new Uint16Array(count), new Uint8Array(count)];
  for (let no = 0, link = 0; link < count; no++) {
    sortRange(packed, link, ends[no]!);
    for (; link < ends[no]!; link++) {
      from[link] = no;
      to[link] = packed[link]! / TO_UNIT;
      const rest = (packed[link]! - to[link]! * TO_UNIT) | 0;
      kind[link] = rest / KIND_UNIT;
      status[link] = rest % KIND_UNIT;
    }
  }
  return { from, to, kind, status };
}

function sortRange(values: Float64Array, start: number, end: number): void {
  if (end - start > FEW_LINKS) {
    values.subarray(start, end).sort();
    return;
  }
  for (let next = start + 1; next < end; next++) {
    const value = values[next]!;
    let place = next;
    for (; place > start && values[place - 1]! > value; place--) values[place] = values[place - 1]!;
    values[place] = value;
  }
}
