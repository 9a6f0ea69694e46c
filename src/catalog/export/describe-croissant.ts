import { join } from 'node:path';
import { CROISSANT_FILE, croissantOf, type Publication } from '../../formats/writing/croissant.js';
import { CSV_FILE } from '../../formats/writing/csv.js';
import type { Job } from '../../formats/writing/job.js';
import { digestFile } from '../../media/file-digest.js';
import { isFootage } from '../../model/asset.js';
import { extensionOf } from '../../model/file-names.js';
import { sortedDistinct } from '../../model/order.js';
import { listOf } from '../../model/phrases.js';
import type { SplitContents } from '../splits/contents.js';

const SUBTYPES = new Map(
  Object.entries({ jpg: 'jpeg', tif: 'tiff', mov: 'quicktime', mkv: 'x-matroska', avi: 'x-msvideo' }),
);

/** Adds `croissant.json` to a CSV export whose manifest has been written. */
export async function describeCroissant(
  job: Job,
  { split, claim }: SplitContents,
  written: { columns: readonly string[]; manifestSha256: string },
  { license, url, creator, published }: Publication,
): Promise<void> {
  const [shared, ...others] = new Set(job.items.map(({ asset }) => asset.license));
  const publication = { license: license ?? (others.length === 0 ? shared : undefined), url, creator, published };
  const unknown = Object.entries(publication).flatMap(([flag, value]) => (value === undefined ? `--${flag}` : []));
  if (unknown.length > 0) job.warn(`Croissant requires ${listOf(unknown)}. Give them before you publish.`);
  const mediaTypes = job.items.flatMap(({ asset: { id, type } }) => {
    const extension = extensionOf(job.files.get(id) ?? '');
    return extension ? `${isFootage(type) ? 'video' : 'image'}/${SUBTYPES.get(extension) ?? extension}` : [];
  });
  const description = croissantOf({
    ...publication,
    ...written,
    name: split.name,
    version: split.version,
    description: split.claim
      ? `A split of whole groups. ${split.weakerClaim ?? claim.description}`
      : 'A dataset with the partitions that it came with.',
    partitions: job.partitions,
    csvSha256: (await digestFile(join(job.target.dir, CSV_FILE))).sha256,
    mediaTypes: sortedDistinct(mediaTypes),
  });
  job.target.write(CROISSANT_FILE, `${JSON.stringify(description, null, 2)}\n`);
}
