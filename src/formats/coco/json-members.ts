import { createReadStream } from 'node:fs';

const CHUNK_BYTES = 4 << 20;
const [QUOTE, BACKSLASH, COMMA, COLON, OPEN_LIST, CLOSE_LIST, OPEN_OBJECT, CLOSE_OBJECT] = Buffer.from('"\\,:[]{}');

const IS_STRUCTURAL = new Uint8Array(256);
for (const byte of Buffer.from('"[]{}')) IS_STRUCTURAL[byte] = 1;

/** A value of a top-level key, or one element of it where that value is a list. */
export interface Member {
  key: string;
  isElement: boolean;
  /** Unparsed. Blank for the inside of an empty list. */
  text: string;
  /** Where the text lies in the file, in bytes. */
  offset: number;
  length: number;
}

/**
 * Cuts a file that holds one JSON object of any size into pieces for `JSON.parse`, and tells where each lies.
 *
 * It only follows brackets and quotes. With `JSON.parse` that is several times as fast as a streaming parser, and the
 * offsets let a reader come back for a piece instead of holding it.
 *
 * @throws SyntaxError if the object is not closed, or something follows it.
 */
export async function* jsonMembers(file: string, chunkBytes = CHUNK_BYTES): AsyncGenerator<Member[]> {
  const cutter = new Cutter();
  for await (const chunk of createReadStream(file, { highWaterMark: chunkBytes })) yield cutter.cut(chunk);
  cutter.end();
}

class Cutter {
  /** The piece that the last chunk left unfinished, and where it starts in the file. */
  #rest: Buffer = Buffer.alloc(0);
  #offset = 0;
  #depth = 0;
  #isInString = false;
  #isEscaped = false;
  #isInList = false;
  #isClosed = false;
  #key: string | undefined;

  cut(chunk: Buffer): Member[] {
    const bytes = Buffer.concat([this.#rest, chunk]);
    const members: Member[] = [];
    let start = 0;
    for (let i = this.#skip(bytes, this.#rest.length); i < bytes.length; i = this.#skip(bytes, i + 1)) {
      const byte = bytes[i];
      if (this.#isClosed) throw new SyntaxError(`Unexpected text at byte ${this.#offset + i}`);
      const opens = byte === OPEN_LIST || byte === OPEN_OBJECT;
      if (opens) {
        this.#depth++;
        const startsList = this.#depth === 2 && byte === OPEN_LIST;
        if (startsList) this.#isInList = true;
        if (startsList || this.#depth === 1) start = i + 1;
        continue;
      }
      if (this.#depth === (this.#isInList ? 2 : 1)) {
        const text = bytes.toString('utf8', start, i);
        if (byte === COLON) this.#key = JSON.parse(text);
        else if (this.#key !== undefined) {
          members.push({
            key: this.#key,
            isElement: this.#isInList,
            text,
            offset: this.#offset + start,
            length: i - start,
          });
          if (byte === CLOSE_LIST) this.#isInList = false;
          if (!this.#isInList) this.#key = undefined;
        }
        start = i + 1;
      }
      if (byte === CLOSE_LIST || byte === CLOSE_OBJECT) this.#isClosed = --this.#depth === 0;
    }
    this.#rest = bytes.subarray(start);
    this.#offset += start;
    return members;
  }

  /** The position of the next bracket outside a string, or of the next comma or colon between pieces. */
  #skip(bytes: Buffer, from: number): number {
    const isBetweenPieces = this.#depth <= (this.#isInList ? 2 : 1);
    let i = from;
    for (; i < bytes.length; i++) {
      if (!this.#isInString && !isBetweenPieces) while (i < bytes.length - 1 && !IS_STRUCTURAL[bytes[i]!]) i++;
      const byte = bytes[i]!;
      if (this.#isInString) {
        if (this.#isEscaped) this.#isEscaped = false;
        else if (byte === BACKSLASH) this.#isEscaped = true;
        else if (byte === QUOTE) this.#isInString = false;
      } else if (IS_STRUCTURAL[byte]) {
        if (byte !== QUOTE) break;
        this.#isInString = true;
      } else if (isBetweenPieces && (byte === COMMA || byte === COLON)) break;
    }
    return i;
  }

  end(): void {
    if (!this.#isClosed) throw new SyntaxError('The file ends before its JSON does');
  }
}
