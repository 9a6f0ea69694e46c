import type { Skipped } from '../../model/delivery.js';
import { extensionOf, folderOf, nameOf } from '../../model/file-names.js';
import { isTableFile } from '../table/read-table.js';
import { liesInPartition, partitionInName } from './layout.js';
import type { FolderListing } from './walk.js';

const CONTAINERS = new Set('zip tar gz tgz bz2 xz 7z rar npy npz h5 hdf5 mat tfrecord rec mdb arrow pdf'.split(' '));
/** As downloads are left: `a.jpg_large`, `a.png?w=300`. */
const MANGLED_EXTENSION = /^(jpe?g|png|webp|gif|mp4)[^a-z]/;
const PAPERWORK = /^(readme|licen[cs]e|copying|notice|authors|changelog|makefile|dockerfile|\w+sums)$/i;

/**
 * A reason for every file of a folder that is not an asset. `used` are those that the format has read itself, such as
 * annotation files and masks, which need no mention.
 */
export function describeOthers(listing: FolderListing, used: Pick<Set<string>, 'has'> = new Set()): Skipped[] {
  const folders = new Set(listing.others.length > 0 ? listing.media.map(folderOf) : []);
  const unpacked = new Set(
    [...folders].flatMap((folder) => folder.split('/').flatMap((name) => partitionInName(name) ?? [])),
  );
  return [
    ...listing.skipped,
    ...listing.masks.map(({ path, of }) => ({ path, reason: `the mask of ${of}` })),
    ...listing.others.map((path) => describeOther(path, unpacked)),
  ].filter(({ path }) => !used.has(path));
}

/** @param unpacked the partitions that have a folder of pictures. */
function describeOther(path: string, unpacked: ReadonlySet<string>): Skipped {
  const extension = extensionOf(path);
  if (isTableFile(path)) return { path, reason: 'a table, which --table would join to the files' };
  if (extension === 'xmp') return { path, reason: 'a metadata sidecar' };
  const isContainer = CONTAINERS.has(extension);
  const isUnknown = MANGLED_EXTENSION.test(extension) || (/^\d*$/.test(extension) && !PAPERWORK.test(nameOf(path)));
  if (!isContainer && !isUnknown) return { path, reason: 'not a picture or video' };
  const reason = isContainer ? 'may hold pictures, but is not opened' : 'has no known extension';
  // At the top it is usually the archive that the folder came from, unless it is a partition that was never unpacked.
  const packed = isContainer && extension !== 'pdf' && unpacked.size > 0 ? partitionInName(nameOf(path)) : undefined;
  const isData = liesInPartition(path) || (packed !== undefined && !unpacked.has(packed));
  return isData ? { path, reason, unread: true } : { path, reason };
}
