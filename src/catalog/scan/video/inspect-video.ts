import { VIEW_AREA } from '../../../matching/fingerprint.js';
import { TICKS_PER_SECOND } from '../../../matching/video/footage.js';
import { Sampler } from '../../../matching/video/sampler.js';
import { VideoError } from '../../../media/video-command.js';
import { readVideo } from '../../../media/video-frames.js';
import type { ScanState } from '../../../model/asset.js';
import type { FingerprintCache } from '../../../stores/fingerprint-cache.js';
import type { MediaFile } from '../inspect-file.js';
import type { Inspection } from '../inspection.js';
import { RECIPE, RECIPE_TO_RETRY } from '../recipe.js';
import { FootageCache } from './footage-cache.js';
import { findUnchanged } from './video-files.js';

/** A damaged clock can make a file of a few frames claim to run for years. */
const MOST_HOURS = 48;
const MOST_TICKS = MOST_HOURS * 3600 * TICKS_PER_SECOND;

/** The scan decodes a file on every core already. One this large may be left to run alone, and takes them all. */
const LEAST_BYTES_FOR_THREADS = 4 * 2 ** 20;

/** Decodes and fingerprints a video, unless the cache has it. A file that cannot be is an outcome, not an error. */
export async function inspectVideo(
  file: MediaFile,
  { cache, catalogDir }: { cache: FingerprintCache<Inspection>; catalogDir: string },
): Promise<Inspection> {
  const footage = new FootageCache(catalogDir);
  const cached = cache.read(file.sha256);
  if (cached && (!cached.timeline || footage.open(file.sha256, cached.timeline))) return cached;
  const found = await findUnchanged(file);
  if ('reason' in found) return { scan: { recipe: RECIPE_TO_RETRY, outcome: 'UNREADABLE', reason: found.reason } };

  const [sampler, writer] = [new Sampler(), footage.startWriting(file.sha256)];
  const threads = found.bytes < LEAST_BYTES_FOR_THREADS ? 1 : undefined;
  const options = { ticksPerSecond: TICKS_PER_SECOND, area: VIEW_AREA, mostTicks: MOST_TICKS, threads };
  let inspection: Inspection;
  try {
    const { width, height, ticks } = await readVideo(found.path, options, (frame, tick) =>
      writer.add(sampler.sample(frame, tick)),
    );
    const timeline = writer.finish();
    const scan = { recipe: RECIPE, width, height, durationSeconds: Number((ticks / TICKS_PER_SECOND).toFixed(3)) };
    if (ticks >= MOST_TICKS) inspection = { scan: unchecked(`it runs for more than ${MOST_HOURS} hours`) };
    else if (timeline.keyTicks.length > 0) inspection = { scan: { ...scan, outcome: 'CHECKED' }, timeline };
    else if (sampler.showsAnything) inspection = { scan: { ...scan, ...unchecked('it is too faint to compare') } };
    else inspection = { scan: { ...scan, outcome: 'BLANK' } };
    cache.write(file.sha256, inspection);
  } catch (error) {
    if (!(error instanceof VideoError)) throw error;
    inspection = { scan: failureOf(error) };
  }
  if (!inspection.timeline) footage.discard(file.sha256);
  return inspection;
}

function unchecked(reason: string): ScanState {
  return { recipe: RECIPE, outcome: 'UNCHECKED', reason };
}

/** Either is tried again by each scan: ffmpeg may appear, or be replaced by one that reads more. */
function failureOf({ fault, message }: VideoError): ScanState {
  return fault === 'NO_TOOL'
    ? { recipe: RECIPE_TO_RETRY, outcome: 'UNCHECKED', reason: message }
    : { recipe: RECIPE_TO_RETRY, outcome: 'UNREADABLE', reason: `the video is damaged: ${message}` };
}
