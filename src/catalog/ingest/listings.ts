import { type Asset, type AssetFacts, hasFile } from '../../model/asset.js';
import { compareText } from '../../model/order.js';
import { compareByFile, mergeFacts } from './merge-facts.js';

/** What each collection says about the asset now. */
export function listingsOf(asset: Asset): Map<string, AssetFacts> {
  if (asset.absent) return new Map();
  if (asset.listings) return new Map(Object.entries(asset.listings));
  const { no, id, collection, scan, ...facts } = asset;
  // A file's content hash is the scan's finding, not the collection's word.
  if (hasFile(facts)) delete facts.contentHash;
  return new Map([[collection, facts]]);
}

/** Whether the edges and scan state of the earlier version say nothing about the later one. */
export function hasNewContent(earlier: Asset, later: Asset): boolean {
  return earlier.sha256 !== later.sha256 || earlier.contentHash !== later.contentHash;
}

/**
 * The asset once a collection says `facts` about it or, without them, no longer lists it. An asset that nobody lists
 * is missing, and keeps all that was known.
 */
export function relisted(earlier: Asset, collection: string, facts: AssetFacts | undefined): Asset {
  const listings = listingsOf(earlier);
  if (facts) listings.set(collection, facts);
  else listings.delete(collection);
  const ordered = [...listings].sort(([a, ofA], [b, ofB]) => compareByFile(ofA, ofB) || compareText(a, b));
  const [owner] = ordered;
  if (!owner) return { ...earlier, absent: 'MISSING' };

  const later: Asset = { no: earlier.no, id: earlier.id, collection: owner[0], ...owner[1] };
  if (ordered.length > 1) {
    Object.assign(later, mergeFacts([...listings.values()]), { listings: Object.fromEntries(ordered) });
  }
  // A row whose file has gone keeps what was learnt from the file, so that its edges still hold.
  const lostFile = later.sha256 === undefined && later.path !== undefined && later.path === earlier.path;
  if (lostFile && earlier.sha256 !== undefined) later.sha256 = earlier.sha256;
  const sameFile = later.sha256 !== undefined && later.sha256 === earlier.sha256;
  if (sameFile && earlier.contentHash !== undefined) later.contentHash ??= earlier.contentHash;
  const gainedFile = hasFile(later) && !hasFile(earlier);
  if (earlier.scan && !gainedFile && !hasNewContent(earlier, later)) later.scan = earlier.scan;
  return later;
}
