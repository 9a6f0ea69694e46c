import { groupBy } from '../model/batches.js';
import type { Delivery } from '../model/delivery.js';
import { extensionOf, withoutExtension } from '../model/file-names.js';
import type { Companion } from './annotations/annotation.js';
import { annotationFacts } from './annotations/annotation-facts.js';
import { type Picture, Reading } from './annotations/reading.js';
import type { DatasetSource } from './dataset-format.js';
import { folderRows } from './folder/image-folder.js';
import { describeOthers } from './folder/other-files.js';
import type { FolderListing } from './folder/walk.js';

const SIDECAR_EXTENSIONS = new Set('txt json xml xmp caption srt vtt pts npy mat'.split(' '));

/** By picture, the files that share its stem or its whole name: `a.txt` or `a.jpg.json` for `a.jpg`. */
export function sidecarsIn({ media, others }: FolderListing): Map<string, string[]> {
  const byStem = groupBy(
    others.filter((path) => SIDECAR_EXTENSIONS.has(extensionOf(path))),
    withoutExtension,
  );
  const found = new Map<string, string[]>();
  for (const path of byStem.size > 0 ? media : []) {
    const sidecars = [withoutExtension(path), path].flatMap((stem) => byStem.get(stem) ?? []);
    if (sidecars.length > 0) found.set(path, sidecars);
  }
  return found;
}

/** Reads a plain folder whose pictures have masks or sidecars, which must follow them into an export. */
export function readWithCompanions(source: DatasetSource): Delivery {
  const reading = new Reading(source, source.path);
  return reading.deliver('imagefolder', { format: 'companions', header: {} }, readPictures(reading));
}

async function* readPictures(reading: Reading): AsyncGenerator<Picture> {
  const { listing } = reading;
  const [masksOf, sidecarsOf] = [groupBy(listing.masks, ({ of }) => of), sidecarsIn(listing)];
  const companionsAt = async (paths: readonly string[] = []): Promise<Companion[]> => {
    const companions = [];
    for (const path of paths) companions.push(await reading.companion(path));
    return companions;
  };
  for (const row of folderRows(listing.media)) {
    const masks = await companionsAt(masksOf.get(row.facts.path!)?.map(({ path }) => path));
    const sidecars = await companionsAt(sidecarsOf.get(row.facts.path!));
    const digests = [...masks, ...sidecars].map(({ sha256 }) => sha256);
    if (digests.length > 0) Object.assign(row.facts, annotationFacts([], digests));
    yield { row, partitions: [row.partition], record: digests.length > 0 ? { masks, sidecars } : undefined };
  }
  // That a file is a mask was only guessed from its name, so the user must still see it listed.
  for (const { path } of describeOthers(listing)) reading.used.delete(path);
}
