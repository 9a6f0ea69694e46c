import type { FingerprintCache } from '../../../stores/fingerprint-cache.js';
import type { Inspection } from '../inspection.js';

/** What a worker's task has to read fingerprints with. */
export interface Caches {
  catalogDir: string;
  cache: FingerprintCache<Inspection>;
}
