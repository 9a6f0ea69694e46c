// Arithmetic on whole numbers without branches, for loops over pixels and bits whose comparisons cannot be predicted.

export function lesser(a: number, b: number): number {
  return (b + ((a - b) & ((a - b) >> 31))) | 0;
}

export function greater(a: number, b: number): number {
  return (a - ((a - b) & ((a - b) >> 31))) | 0;
}

export function distance(a: number, b: number): number {
  const sign = (a - b) >> 31;
  return (((a - b) ^ sign) - sign) | 0;
}

export function countBits(word: number): number {
  const pairs = (word - ((word >>> 1) & 0x55555555)) | 0;
  const nibbles = ((pairs & 0x33333333) + ((pairs >>> 2) & 0x33333333)) | 0;
  return Math.imul((nibbles + (nibbles >>> 4)) & 0x0f0f0f0f, 0x01010101) >>> 24;
}
