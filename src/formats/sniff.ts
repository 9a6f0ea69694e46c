import { closeSync, openSync, readSync } from 'node:fs';

const SNIFFED_BYTES = 256 << 10;

/** Enough of a file to know its kind. Without its zero bytes, UTF-16 spells the same words. */
export function startOf(file: string, mostBytes = SNIFFED_BYTES): string {
  const [descriptor, bytes] = [openSync(file, 'r'), Buffer.allocUnsafe(mostBytes)];
  try {
    return bytes.toString('latin1', 0, readSync(descriptor, bytes)).replaceAll('\0', '');
  } finally {
    closeSync(descriptor);
  }
}
