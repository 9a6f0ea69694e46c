import { readFileSync } from 'node:fs';
import type { Verbatim } from './annotation.js';

export function readVerbatim(file: string): Verbatim {
  return readFileSync(file, 'latin1');
}

export function bytesOf(verbatim: Verbatim): Buffer {
  return Buffer.from(verbatim, 'latin1');
}

export function decode(verbatim: Verbatim, encoding = 'utf-8'): string {
  return new TextDecoder(encoding).decode(bytesOf(verbatim));
}
