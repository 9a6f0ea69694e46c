import { seeded } from './pictures.js';

/** Makes repeatable vectors: new ones, and ones near another. */
export function vectorMaker(dimensions: number, seed = 1) {
  const random = seeded(seed);
  const noise = () => random() + random() + random() - 1.5;
  return {
    any: () => new Float32Array(dimensions).map(noise),
    /** At a cosine of about 1 / √(1 + distance²). */
    near: (vector: Float32Array, distance: number) => vector.map((value) => value + distance * noise()),
  };
}
