import { createRequire } from 'node:module';
import { isMainThread } from 'node:worker_threads';
import type Sharp from 'sharp';

/** Required, since importing it takes each thread twice as long. */
export const sharp: typeof Sharp = createRequire(import.meta.url)('sharp');

// In a scan each core has a picture of its own, and no picture is asked for twice.
if (!isMainThread) {
  sharp.concurrency(1);
  sharp.cache(false);
}
