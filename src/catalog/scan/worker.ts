import type { Affine } from '../../matching/affine.js';
import { compare, compareAligned } from '../../matching/compare.js';
import { type Sketch, sketchOf } from '../../matching/fingerprint.js';
import type { Pair } from '../../matching/match.js';
import { type Framed, frameMember } from '../../matching/scene-frame.js';
import { FingerprintCache } from '../../stores/fingerprint-cache.js';
import { type Inspected, lookAtFiles, withFileFacts } from './compare-files.js';
import { type InspectionContext, inspectFile, type MediaFile, pixelHashOf } from './inspect-file.js';
import type { Inspection } from './inspection.js';
import { RECIPE } from './recipe.js';
import type { compareLeads, placeLeads } from './video/tasks.js';
import type { verifyStills } from './video/verify-stills.js';

/** What every task is told. */
export interface WorkerSettings {
  catalogDir: string;
  maxPixels?: number;
}

/** Makes a task of the work for one item. Tasks take items in batches, and give one result for each. */
function task<Item, Result>(
  work: (item: Item, context: InspectionContext) => Result | Promise<Result>,
): (batch: WorkerSettings & { items: Item[] }) => Promise<Result[]> {
  return async ({ items, ...settings }) => {
    const context = { ...settings, cache: new FingerprintCache<Inspection>(settings.catalogDir, RECIPE) };
    const results: Result[] = [];
    for (const item of items) results.push(await work(item, context));
    return results;
  };
}

/** Nothing if both the fingerprint and the file that it could be made from again are gone. */
function inspected(key: string, { cache }: InspectionContext): Inspected | undefined {
  const inspection = cache.read(key);
  return inspection?.fingerprint && (inspection as Inspected);
}

function pairOf(
  keys: [string, string],
  a: Inspected | undefined,
  b: Inspected | undefined,
  matrix?: Affine,
): Pair | undefined {
  if (!a || !b) return undefined;
  const seen = matrix ? compareAligned(a.fingerprint, b.fingerprint, matrix) : compare(a.fingerprint, b.fingerprint);
  const match = withFileFacts(seen, a, b);
  return match && { a: keys[0], b: keys[1], ...match };
}

export const inspect = task(
  async (
    file: MediaFile & { wantsSketch?: boolean },
    context,
  ): Promise<Pick<Inspection, 'scan' | 'contentHash'> & { sketch?: Sketch }> => {
    const { scan, contentHash, fingerprint } = await (file.isVideo
      ? (await import('./video/inspect-video.js')).inspectVideo(file, context)
      : inspectFile(file, context));
    return { scan, contentHash, sketch: file.wantsSketch && fingerprint ? sketchOf(fingerprint) : undefined };
  },
);

export const hashPixels = task(pixelHashOf);

/** Each pair is compared in the order of its keys, so that the result is the same whichever of the two asks. */
export const compareWith = task(({ key, others }: { key: string; others: string[] }, context): Pair[] => {
  const mine = inspected(key, context);
  return others.flatMap((other) => {
    const theirs = inspected(other, context);
    return (key < other ? pairOf([key, other], mine, theirs) : pairOf([other, key], theirs, mine)) ?? [];
  });
});

export const compareAt = task(({ a, b, matrix }: Pick<Pair, 'a' | 'b' | 'matrix'>, context): Pair | undefined =>
  pairOf([a, b], inspected(a, context), inspected(b, context), matrix),
);

export const frame = task(
  ({ key, anchor, hint }: { key: string; anchor: string; hint?: Affine }, context): Framed | undefined => {
    const base = inspected(anchor, context);
    const member = inspected(key, context);
    return base && member && frameMember(base.fingerprint, member.fingerprint, hint);
  },
);

export const lookAt = task(
  ({ pair, files }: { pair: Pair; files: MediaFile[] }, context): Promise<Pair> =>
    lookAtFiles(pair, inspected(pair.a, context)!, inspected(pair.b, context)!, files),
);

// Most scans have no video, and every thread would load its code.
export const compareVideoPair = task(async (item: Parameters<typeof compareLeads>[0], context) =>
  (await import('./video/tasks.js')).compareLeads(item, context),
);
export const placeStills = task(async (item: Parameters<typeof placeLeads>[0], context) =>
  (await import('./video/tasks.js')).placeLeads(item, context),
);
export const verifyStillsOf = task(async (item: Parameters<typeof verifyStills>[0], context) =>
  (await import('./video/verify-stills.js')).verifyStills(item, context),
);
