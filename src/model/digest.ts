import { hash } from 'node:crypto';

/** SHA-256 in lower-case hex. Text is hashed as UTF-8. */
export function sha256(data: string | Uint8Array): string {
  return hash('sha256', data);
}

/** Whether the text is a SHA-256 in lower-case hex. */
export function isSha256(text: string): boolean {
  return /^[0-9a-f]{64}$/.test(text);
}

/** 64 bits of SHA-256: short enough to type, and a million of them collide once in 30 million catalogs. */
export function shortDigest(text: string): string {
  return sha256(text).slice(0, 16);
}
