import { extensionOf, withoutExtension } from '../../model/file-names.js';
import type { Annotation } from '../annotations/annotation.js';
import type { Job } from './job.js';

/** Outside the partitions' folders, where a loader would take masks for pictures. */
const MASKS_FOLDER = 'masks';

/** Puts a picture's sidecars beside it, and its masks at the same path under `masks/`. */
export async function placeCompanions(
  job: Job,
  { record, root, path: source }: Annotation<'companions'> & { root: string; path: string },
  picture: string,
): Promise<void> {
  const stem = withoutExtension(picture);
  for (const [i, mask] of record.masks.entries()) {
    const suffix = record.masks.length > 1 ? `_mask_${i + 1}` : '';
    await job.placeCompanion(root, mask, `${MASKS_FOLDER}/${stem}${suffix}.${extensionOf(mask.path)}`);
  }
  for (const sidecar of record.sidecars) {
    await job.placeCompanion(root, sidecar, stem + sidecar.path.slice(withoutExtension(source).length));
  }
}
