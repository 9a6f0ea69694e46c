import type { NodeNo } from '../model/asset.js';
import type { LinkColumns, LinkKind } from '../model/link.js';
import { compareText } from '../model/order.js';
import { distinct } from './lookups.js';

const CELLS_PER_LINK = 4;

/** Gathers links into columns whose order is the same whichever store they came from, and however they arrive. */
export class LinkColumnsBuilder {
  readonly #pages: Int32Array[] = [];

  /** Takes links end to end, each as its `from`, `to`, a code for its kind, and its index in `STATUSES`. */
  add(cells: ArrayLike<NodeNo>): void {
    this.#pages.push(Int32Array.from(cells));
  }

  /** The links in order of `from`, `to`, kind and status. */
  build(kindOf: (code: number) => LinkKind): LinkColumns {
    const codes = new Set<number>();
    let [count, lastFrom] = [0, -1];
    for (const page of this.#pages) {
      for (let cell = 0; cell < page.length; cell += CELLS_PER_LINK, count++) {
        lastFrom = Math.max(lastFrom, page[cell]!);
        codes.add(page[cell + 2]!);
      }
    }
    const kinds = distinct([...codes].map(kindOf)).sort(compareText);
    const kindIndexes = new Map([...codes].map((code) => [code, kinds.indexOf(kindOf(code))]));

    // A counting sort by `from`, with the rest of each link packed into one number that sorts in the promised order.
    const ends = new Int32Array(lastFrom + 2);
    for (const page of this.#pages)
      for (let cell = 0; cell < page.length; cell += CELLS_PER_LINK) ends[page[cell]! + 1]!++;
    for (let no = 1; no < ends.length; no++) ends[no]! += ends[no - 1]!;
    const packed = new Float64Array(count);
    for (const page of this.#pages) {
      for (let cell = 0; cell < page.length; cell += CELLS_PER_LINK) {
        packed[ends[page[cell]!]!++] =
          page[cell + 1]! * TO_UNIT + kindIndexes.get(page[cell + 2]!)! * KIND_UNIT + page[cell + 3]!;
      }
    }
    return { ...unpack(packed, ends), kinds };
  }
}

const KIND_UNIT = 4;
const TO_UNIT = KIND_UNIT * 2 ** 16;

function unpack(packed: Float64Array, ends: Int32Array): Omit<LinkColumns, 'kinds'> {
  const count = packed.length;
  const [from, to] = [new Int32Array(count), new Int32Array(count)];
  const [kind, status] = [new Uint16Array(count), new Uint8Array(count)];
  for (let no = 0, link = 0; link < count; no++) {
    const end = ends[no]!;
    for (let next = link + 1; next < end; next++) {
      if (packed[next]! >= packed[next - 1]!) continue;
      packed.subarray(link, end).sort();
      break;
    }
    for (; link < end; link++) {
      from[link] = no;
      to[link] = packed[link]! / TO_UNIT;
      const rest = packed[link]! - to[link]! * TO_UNIT;
      kind[link] = rest / KIND_UNIT;
      status[link] = rest % KIND_UNIT;
    }
  }
  return { from, to, kind, status };
}
