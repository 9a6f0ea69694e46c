import { fingerprintOf } from '../../matching/fingerprint.js';
import { asPixels } from '../../matching/shrink.js';
import { FingerprintCache } from '../../stores/fingerprint-cache.js';
import type { Inspection } from './inspection.js';
import { EARLIER_RECIPES, RECIPE } from './recipe.js';

/** What an earlier release made of some bytes, if the catalog's folder still has that. */
export function earlierInspectionOf(catalogDir: string, sha256: string): Inspection | undefined {
  return EARLIER_RECIPES.map((recipe) => new FingerprintCache<Inspection>(catalogDir, recipe).read(sha256)).findLast(
    (inspection) => inspection?.fingerprint,
  );
}

/** Fingerprints a picture whose file has gone from the view that an earlier release kept, so that it still matches. */
export function carriedOver(earlier: Inspection): Inspection {
  const { view, size, isPrint, seams } = earlier.fingerprint!;
  const fingerprint = { ...fingerprintOf(asPixels(view))!, size, isPrint, seams };
  return { ...earlier, scan: { ...earlier.scan, recipe: RECIPE }, fingerprint };
}
