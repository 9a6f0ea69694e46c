/** Repeatable numbers from 0 up to 1. */
export function seededRandom(seed: number) {
  let state = seed;
  return () => {
    state = (state + 0x9e3779b9) | 0;
    const mixed = Math.imul(state ^ (state >>> 16), 0x21f0aaad);
    const more = Math.imul(mixed ^ (mixed >>> 15), 0x735a2d97);
    return ((more ^ (more >>> 15)) >>> 0) / 2 ** 32;
  };
}

/** Makes repeatable vectors: new ones, and ones near another. */
export function vectorMaker(dimensions: number, seed = 1) {
  const random = seededRandom(seed);
  const noise = () => random() + random() + random() - 1.5;
  return {
    any: () => new Float32Array(dimensions).map(noise),
    /** At a cosine of about 1 / √(1 + distance²). */
    near: (vector: Float32Array, distance: number) => vector.map((value) => value + distance * noise()),
  };
}
