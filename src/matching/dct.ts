/** The first `terms` cosines over `length` samples, term after term. A flip negates the odd ones. */
export function cosineBasis(terms: number, length: number): Float64Array {
  return Float64Array.from({ length: terms * length }, (_, i) => {
    const [term, sample] = [Math.floor(i / length), i % length];
    return Math.sqrt((term === 0 ? 1 : 2) / length) * Math.cos((Math.PI * term * (sample + 0.5)) / length);
  });
}

/**
 * Transforms each row of a square of even `side` and writes the result transposed, so that doing it twice gives the
 * two-dimensional transform. Uses the symmetry of cosines to halve the work.
 */
export function transformRows(
  samples: Float64Array,
  rows: number,
  side: number,
  basis: Float64Array,
  out: Float64Array,
): void {
  const terms = basis.length / side;
  for (let row = 0; row < rows; row++) {
    const first = row * side;
    const last = first + side - 1;
    for (let term = 0; term < terms; term += 2) {
      let even = 0;
      let odd = 0;
      for (let i = 0, at = term * side; i < side >> 1; i++, at++) {
        const left = samples[first + i]!;
        const right = samples[last - i]!;
        even += basis[at]! * (left + right);
        odd += basis[at + side]! * (left - right);
      }
      out[term * rows + row] = even;
      out[(term + 1) * rows + row] = odd;
    }
  }
}
