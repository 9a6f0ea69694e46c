import sharp from 'sharp';
import { FingerprintCache } from '../../stores/fingerprint-cache.js';
import { type Inspection, inspectFile, type MediaFile } from './inspect-file.js';
import { RECIPE } from './recipe.js';

// Each core has a picture of its own, and no picture is asked for twice.
sharp.concurrency(1);
sharp.cache(false);

/** What every task is told. */
export interface WorkerSettings {
  catalogDir: string;
  maxPixels?: number;
}

export interface Task<Item> extends WorkerSettings {
  items: Item[];
}

export type InspectedFile = Omit<Inspection, 'fingerprint'>;

export async function inspect({ catalogDir, maxPixels, items }: Task<MediaFile>): Promise<InspectedFile[]> {
  const cache = new FingerprintCache<Inspection>(catalogDir, RECIPE);
  const results: InspectedFile[] = [];
  for (const file of items) {
    const { scan, contentHash } = await inspectFile(file, cache, maxPixels);
    results.push({ scan, contentHash });
  }
  return results;
}
