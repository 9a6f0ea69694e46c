import { type Asset, hasFile, type NodeNo } from '../../model/asset.js';
import type { Skipped } from '../../model/delivery.js';
import { compareText } from '../../model/order.js';
import { countOf } from '../../model/phrases.js';
import type { Check, Subject } from '../check.js';
import { tableOf } from '../evidence.js';

/** Why an asset was not compared with the others, if it should have been. */
function reasonUnchecked(asset: Asset): string | undefined {
  const { scan } = asset;
  if (!scan) return (asset.sha256 ?? asset.contentHash) === undefined ? undefined : 'not scanned yet';
  if (!hasFile(asset) || scan.outcome === 'CHECKED' || scan.outcome === 'BLANK') return undefined;
  return scan.reason ?? scan.outcome.toLowerCase();
}

/** What the ingests skipped and what the scan could not check, by path, with the assets among them. */
export function findSkipped({ boundary, collections }: Subject): { skipped: Skipped[]; assets: NodeNo[] } {
  return boundary.once(findSkipped, () => {
    const skipped = collections.flatMap((collection) => collection.skipped);
    const listed = new Set(skipped.filter(({ unread }) => unread).map(({ path }) => path));
    const assets: NodeNo[] = [];
    for (const no of boundary.placed) {
      const asset = boundary.asset(no);
      const reason = reasonUnchecked(asset);
      if (reason === undefined) continue;
      assets.push(no);
      const path = asset.path ?? asset.id;
      if (!listed.has(path)) skipped.push({ path, reason, unread: true });
    }
    return { skipped: skipped.sort((a, b) => compareText(a.path, b.path)), assets };
  });
}

export const unread: Check = {
  name: 'unread',
  title: 'Media that could not be checked',
  method: 'Files that are damaged, gone, of a kind that cannot be decoded, or not scanned yet.',
  decides: 'unresolved',
  run(subject) {
    const { skipped, assets } = findSkipped(subject);
    const files = skipped.filter((file) => file.unread);
    if (files.length === 0) return [];
    return [
      {
        severity: 'unresolved',
        summary: `${countOf(files.length, 'file')} could not be checked, such as ${files[0]!.path} (${files[0]!.reason}).`,
        remedy: 'Restore, convert or remove each file, then audit again. Until then it may hide a leak.',
        assets,
        table: tableOf(['file', 'reason'], files, ({ path, reason }) => [path, reason]),
        figures: { files: files.length },
      },
    ];
  },
};
