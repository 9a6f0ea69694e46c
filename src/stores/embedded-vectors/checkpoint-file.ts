import { randomUUID } from 'node:crypto';
import { appendFileSync, closeSync, fstatSync, openSync, readSync, renameSync, rmSync, statSync } from 'node:fs';
import { crc32 } from 'node:zlib';
import type { NumberArray } from './searcher.js';

/** Node reads, writes and checksums less than 2 GiB at a time. */
const CHUNK_BYTES = 2 ** 26;

/** A file is whatever `fill` wrote itself, the arrays, this as JSON, and the JSON's length in four bytes. */
interface Footer {
  /** In bytes: the start of the file, then each array. */
  lengths: number[];
  checksum: number;
}

/** Replaces the file in one step. `fill` may write the start of the file, and returns the arrays that follow. */
export function writeCheckpoint(path: string, fill: (partialPath: string) => NumberArray[]): void {
  const partial = `${path}.${randomUUID()}`;
  try {
    const arrays = fill(partial);
    const startBytes = statSync(partial, { throwIfNoEntry: false })?.size ?? 0;
    withFile(partial, 'a+', (file) => {
      let checksum = checksumOfStart(file, startBytes);
      for (const chunk of arrays.flatMap(chunksOf)) {
        appendFileSync(file, chunk);
        checksum = crc32(chunk, checksum);
      }
      const footer: Footer = { lengths: [startBytes, ...arrays.map((array) => array.byteLength)], checksum };
      const json = Buffer.from(JSON.stringify(footer));
      appendFileSync(file, Buffer.concat([json, new Uint8Array(Uint32Array.of(json.length).buffer)]));
    });
    renameSync(partial, path);
  } finally {
    rmSync(partial, { force: true });
  }
}

/** The arrays that were written. Throws if the file is missing, cut short or changed. */
export function readCheckpoint(path: string): ArrayBuffer[] {
  return withFile(path, 'r', (file) => {
    const footerEnd = fstatSync(file).size - 4;
    const footerBytes = new Uint32Array(readBytes(file, footerEnd, 4).buffer)[0]!;
    if (footerBytes > footerEnd) throw new Error(`${path} is cut short.`);
    const footer: Footer = JSON.parse(new TextDecoder().decode(readBytes(file, footerEnd - footerBytes, footerBytes)));
    let [position = 0, ...lengths] = footer.lengths;
    let checksum = checksumOfStart(file, position);
    const arrays = lengths.map((length) => {
      const bytes = readBytes(file, position, length);
      position += length;
      for (const chunk of chunksOf(bytes)) checksum = crc32(chunk, checksum);
      return bytes.buffer;
    });
    if (checksum !== footer.checksum) throw new Error(`${path} is damaged.`);
    return arrays;
  });
}

function withFile<Result>(path: string, flags: string, work: (file: number) => Result): Result {
  const file = openSync(path, flags);
  try {
    return work(file);
  } finally {
    closeSync(file);
  }
}

function chunksOf({ buffer, byteOffset, byteLength }: NumberArray): Uint8Array[] {
  return Array.from({ length: Math.ceil(byteLength / CHUNK_BYTES) }, (_, i) => {
    const start = i * CHUNK_BYTES;
    return new Uint8Array(buffer, byteOffset + start, Math.min(CHUNK_BYTES, byteLength - start));
  });
}

function readBytes(file: number, position: number, length: number): Uint8Array<ArrayBuffer> {
  const bytes = new Uint8Array(length);
  for (const chunk of chunksOf(bytes)) readSync(file, chunk, 0, chunk.length, position + chunk.byteOffset);
  return bytes;
}

function checksumOfStart(file: number, length: number): number {
  let checksum = 0;
  for (let at = 0; at < length; at += CHUNK_BYTES) {
    checksum = crc32(readBytes(file, at, Math.min(CHUNK_BYTES, length - at)), checksum);
  }
  return checksum;
}
