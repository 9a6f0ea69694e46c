/** Below this many texts, comparing them beats counting their characters. */
const FEWEST_TO_COUNT = 24;
/** Each pass counts one half of a UTF-16 code unit, or the whole of it where all are Latin-1. */
const BUCKETS = 257;

/**
 * Texts in the order of `compareText`, for lists as long as a catalog.
 *
 * A million strings lie all over the heap, so comparing or hashing them is mostly waiting for memory. Copied into one
 * array and sorted by radix, they take a tenth of the time.
 */
export class SortedTexts {
  /** Indexes into the given texts, in order. Equal texts keep the order that they came in. */
  readonly order: Int32Array;
  /** Every text as bytes that compare as the text does. Text `i` is from `starts[i]` up to `starts[i + 1]`. */
  readonly #bytes: Buffer;
  readonly #starts: Uint32Array;
  readonly #repeats: Uint8Array;

  constructor(texts: readonly string[]) {
    const hasWide = texts.some(isWide);
    this.#repeats = new Uint8Array(texts.length);
    this.#starts = new Uint32Array(texts.length + 1);
    for (let i = 0; i < texts.length; i++)
      this.#starts[i + 1] = this.#starts[i]! + texts[i]!.length * (hasWide ? 2 : 1);
    const bytes = Buffer.allocUnsafe(this.#starts[texts.length]!);
    let at = 0;
    for (const text of texts) {
      for (let i = 0; i < text.length; i++) {
        if (hasWide) bytes[at++] = text.charCodeAt(i) >> 8;
        bytes[at++] = text.charCodeAt(i);
      }
    }
    this.#bytes = bytes;
    this.order = new Int32Array(texts.length).map((_, i) => i);
    this.#sort();
  }

  /** Whether the text at this place in the order equals the one before it. */
  repeats(place: number): boolean {
    return this.#repeats[place] === 1;
  }

  #compare(a: number, b: number, depth: number): number {
    const bytes = this.#bytes;
    const endA = this.#starts[a + 1]!;
    const endB = this.#starts[b + 1]!;
    let atA = this.#starts[a]! + depth;
    let atB = this.#starts[b]! + depth;
    for (; atA < endA && atB < endB; atA++, atB++) if (bytes[atA] !== bytes[atB]) return bytes[atA]! - bytes[atB]!;
    return endA - atA - (endB - atB);
  }

  #sort(): void {
    const { order } = this;
    const [bytes, starts] = [this.#bytes, this.#starts];
    const [dealt, buckets, ends] = [
      new Int32Array(order.length),
      new Uint16Array(order.length),
      new Int32Array(BUCKETS),
    ];
    const runs = [{ from: 0, to: order.length, depth: 0 }];
    for (let run = runs.pop(); run; run = runs.pop()) {
      const { from, to, depth } = run;
      if (to - from < FEWEST_TO_COUNT) {
        this.#insertionSort(from, to, depth);
        continue;
      }
      // Bucket 0 holds the texts that have ended, which are equal and come first.
      ends.fill(0);
      for (let place = from; place < to; place++) {
        const at = starts[order[place]!]! + depth;
        buckets[place] = at < starts[order[place]! + 1]! ? bytes[at]! + 1 : 0;
        ends[buckets[place]!]!++;
      }
      this.#repeats.fill(1, from + 1, from + ends[0]!);
      for (let bucket = 0, end = from; bucket < BUCKETS; bucket++) {
        const size = ends[bucket]!;
        if (bucket > 0 && size > 1) runs.push({ from: end, to: end + size, depth: depth + 1 });
        end += size;
        ends[bucket] = end;
      }
      for (let place = to - 1; place >= from; place--) dealt[--ends[buckets[place]!]!] = order[place]!;
      order.set(dealt.subarray(from, to), from);
    }
  }

  #insertionSort(from: number, to: number, depth: number): void {
    const { order } = this;
    for (let next = from + 1; next < to; next++) {
      const text = order[next]!;
      let place = next;
      for (; place > from && this.#compare(order[place - 1]!, text, depth) > 0; place--)
        order[place] = order[place - 1]!;
      order[place] = text;
    }
    for (let place = from + 1; place < to; place++) {
      if (this.#compare(order[place - 1]!, order[place]!, depth) === 0) this.#repeats[place] = 1;
    }
  }
}

function isWide(text: string): boolean {
  for (let i = 0; i < text.length; i++) if (text.charCodeAt(i) > 0xff) return true;
  return false;
}
