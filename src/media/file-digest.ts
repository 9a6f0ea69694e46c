import { createHash } from 'node:crypto';
import { closeSync, openSync, readSync } from 'node:fs';
import { setImmediate as yieldToOthers } from 'node:timers/promises';

const CHUNK_BYTES = 4 * 2 ** 20;
const SIGNATURE_BYTES = 12;

/** Shared between calls: each chunk is hashed before anything else can run. */
let chunk: Buffer | undefined;

export interface FileDigest {
  sha256: string;
  bytes: number;
  /** The first few bytes as Latin-1, which tell what kind of file it is. */
  signature: string;
}

/** Hashes a file of any size. It reads synchronously, which for small pictures is several times as fast as a stream. */
export async function digestFile(path: string): Promise<FileDigest> {
  chunk ??= Buffer.allocUnsafe(CHUNK_BYTES);
  const hash = createHash('sha256');
  const file = openSync(path, 'r');
  try {
    let [bytes, signature] = [0, ''];
    for (let read = readSync(file, chunk); read > 0; read = readSync(file, chunk)) {
      if (bytes === 0) signature = chunk.toString('latin1', 0, Math.min(read, SIGNATURE_BYTES));
      hash.update(chunk.subarray(0, read));
      bytes += read;
      if (read === CHUNK_BYTES) await yieldToOthers();
    }
    return { sha256: hash.digest('hex'), bytes, signature };
  } finally {
    closeSync(file);
  }
}
