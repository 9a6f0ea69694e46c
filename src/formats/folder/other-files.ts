import type { Skipped } from '../../model/delivery.js';
import { extensionOf, nameOf } from '../../model/file-names.js';
import { isTableFile } from '../table/read-table.js';
import { partitionInPath } from './layout.js';
import type { FolderListing } from './walk.js';

const CONTAINERS = new Set('zip tar gz tgz bz2 xz 7z rar npy npz h5 hdf5 mat tfrecord rec mdb arrow pdf'.split(' '));
const PAPERWORK = /^(readme|licen[cs]e|copying|notice|authors|changelog|makefile|dockerfile|\w+sums)$/i;

/**
 * A reason for every file of a folder that is not an asset. `used` are those that the format has read itself, such as
 * annotation files and masks, which need no mention.
 */
export function describeOthers(listing: FolderListing, used: Pick<Set<string>, 'has'> = new Set()): Skipped[] {
  return [
    ...listing.skipped,
    ...listing.masks.map(({ path, of }) => ({ path, reason: `the mask of ${of}` })),
    ...listing.others.map(describeOther),
  ].filter(({ path }) => !used.has(path));
}

function describeOther(path: string): Skipped {
  const extension = extensionOf(path);
  if (isTableFile(path)) return { path, reason: 'a table, which --table would join to the files' };
  if (extension === 'xmp') return { path, reason: 'a metadata sidecar' };
  const isOpaque = CONTAINERS.has(extension) || (/^\d*$/.test(extension) && !PAPERWORK.test(nameOf(path)));
  if (!isOpaque) return { path, reason: 'not a picture or video' };
  const reason = CONTAINERS.has(extension) ? 'may hold pictures, but is not opened' : 'has no known extension';
  // At the top it is usually the archive that the folder came from. Inside a partition it is part of the data.
  return partitionInPath(path) === undefined ? { path, reason } : { path, reason, unread: true };
}
