import { setFlagsFromString } from 'node:v8';

const MANY_PICTURES = 100_000;

/**
 * For a dataset of this many pictures, has garbage collected sooner for the rest of the process. Gigabytes of
 * annotations pass through, and Node would let the heap grow to four times what is in use before it looked.
 */
export function spareMemory(pictures: number): void {
  if (pictures >= MANY_PICTURES) setFlagsFromString('--heap-growing-percent=50');
}
