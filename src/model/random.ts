/** Numbers from 0 up to 1 that depend on the seed alone, on any machine. The seed is a whole number of up to 53 bits. */
export function seededRandom(seed: number): () => number {
  // A Weyl sequence through an integer finaliser. Mixing the seed first keeps seeds 1 and 2 from sharing a stream.
  let state = mix(mix(Math.floor(seed / 2 ** 32)) + (seed % 2 ** 32));
  return () => {
    state = (state + 0x9e3779b9) | 0;
    return (mix(state) >>> 0) / 2 ** 32;
  };
}

function mix(value: number): number {
  let bits = Math.imul(value ^ (value >>> 16), 0x85ebca6b);
  bits = Math.imul(bits ^ (bits >>> 13), 0xc2b2ae35);
  return bits ^ (bits >>> 16);
}
