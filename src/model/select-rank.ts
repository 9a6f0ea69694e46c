/** Reorders the first `length` values so that those before `rank` are no larger than the one there, which it gives. */
export function selectRank(values: Int32Array, length: number, rank: number): number {
  for (let low = 0, high = length - 1; low < high; ) {
    const pivot = values[rank]!;
    let left = low;
    let right = high;
    while (left <= right) {
      while (values[left]! < pivot) left++;
      while (values[right]! > pivot) right--;
      if (left > right) break;
      const held = values[left]!;
      values[left++] = values[right]!;
      values[right--] = held;
    }
    if (right < rank) low = left;
    if (rank < left) high = right;
  }
  return values[rank]!;
}
