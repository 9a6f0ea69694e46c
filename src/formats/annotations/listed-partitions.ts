import { partitionInName } from '../folder/layout.js';

/** What the name of a list says of the pictures in it. Neither field is set for a list of everything. */
export interface Listing {
  partition?: string;
  /** The list is the training or validation side of this fold. */
  fold?: string;
  /** A union of partitions such as `trainval`: it counts only for pictures that no other list places. */
  isUnion?: true;
}

const UNION = /train[ _+-]?(and[ _-]?)?val|valminusminival/i;
const FOLD = /(?:^|[^a-z])fold[ _-]?(\d+)/i;

/** Reads a name such as `annotations/instances_val2017.json`. The file's own name outranks its folders. */
export function listingOf(path: string): Listing {
  const fold = FOLD.exec(path)?.[1];
  const inFold = fold === undefined ? {} : { fold: `fold${Number(fold)}` };
  for (const segment of path.split('/').reverse()) {
    if (UNION.test(segment)) return { partition: 'train', isUnion: true };
    const partition = partitionInName(
      segment
        .replace(FOLD, '')
        .replace(/minival/i, 'val')
        .replace(/test-dev/i, 'test'),
    );
    if (partition) return { partition, ...inFold };
  }
  return { partition: inFold.fold };
}

/**
 * The partitions of a picture that these lists name. More than one is a leak.
 *
 * In cross-validation a picture belongs to the fold that validates on it, and training on it in other folds is as it
 * should be. Only training on it in that same fold puts it in `train` as well.
 */
export function partitionsOf(listings: readonly Listing[]): string[] {
  const heldOutIn = new Set(listings.filter(({ partition }) => partition === 'val').map(({ fold }) => fold));
  heldOutIn.delete(undefined);
  const partitions = new Set<string>();
  for (const { partition, fold, isUnion } of listings) {
    if (partition === undefined || isUnion) continue;
    if (fold === undefined || partition === 'test') partitions.add(partition);
    else if (partition === 'val') partitions.add(fold);
    else if (heldOutIn.size === 0 || heldOutIn.has(fold)) partitions.add(partition);
  }
  const isTrainedOn = [...partitions].some((partition) => partition !== 'test');
  if (!isTrainedOn && listings.some(({ isUnion }) => isUnion)) partitions.add('train');
  return [...partitions];
}
