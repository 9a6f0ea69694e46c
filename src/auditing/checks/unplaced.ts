import { type Asset, collectionsOf, hasFile, type NodeNo } from '../../model/asset.js';
import { folderOf } from '../../model/file-names.js';
import { countOf, verb } from '../../model/phrases.js';
import type { Boundary } from '../boundary.js';
import type { Check, Observation } from '../check.js';
import { NOWHERE } from '../spread.js';

/** Prepares a test of whether a file in no partition would leak if it were used as its folder suggests. */
function riskTest(boundary: Boundary): (asset: Asset) => boolean {
  const { snapshot, rootOf, groups } = boundary;
  const isEvaluated = new Set(boundary.evaluations.map(({ partition }) => partition));
  // By root: the last partition that the group reaches, itself or through a mosaic or a possible copy.
  const reach = groups.last.slice();
  for (const edge of snapshot.edges.filter(({ kind, status }) => kind !== 'RELATED' && status !== 'REJECTED')) {
    const [a, b] = [rootOf[edge.a]!, rootOf[edge.b]!];
    reach[a] = Math.max(reach[a]!, groups.last[b]!);
    reach[b] = Math.max(reach[b]!, groups.last[a]!);
  }
  const placedFolders = new Set(['', ...Array.from(boundary.placed, (no) => folderOf(boundary.asset(no).path ?? ''))]);
  return ({ no, path }) => {
    const partition = reach[rootOf[no]!]!;
    // A folder of its own, such as `external/`, may as well be evaluated on as trained on.
    return isEvaluated.has(partition) || (partition !== NOWHERE && !placedFolders.has(folderOf(path!)));
  };
}

export const unplaced: Check = {
  name: 'unplaced',
  title: 'Assets in no partition',
  method: "Assets of the split's collections that it neither places nor excludes, and what they are related to.",
  decides: 'unresolved',
  run({ boundary, split }) {
    const risky: NodeNo[] = [];
    const others: NodeNo[] = [];
    for (const asset of boundary.snapshot.assets) {
      if (!asset || asset.absent || boundary.own.has(asset.no) || boundary.excluded.has(asset.no)) continue;
      if (!collectionsOf(asset).some((name) => split.collections.includes(name))) continue;
      // A folder that was not recognised as a partition may well be used. What a list leaves out is not.
      const mayBeUsed = split.state === 'IMPORTED' && hasFile(asset) && !asset.unlisted;
      (mayBeUsed && boundary.once(riskTest, () => riskTest(boundary))(asset) ? risky : others).push(asset.no);
    }
    const observations: Observation[] = [];
    if (risky.length > 0) {
      observations.push({
        severity: 'unresolved',
        summary: `${countOf(risky.length, 'file')} in no partition ${verb(risky.length, 'has', 'have')} a copy or a relative in one, such as ${boundary.asset(risky[0]!).id}.`,
        remedy:
          'If you use them, they may leak: give them a partition. If you never do, move them or waive this check.',
        assets: risky,
      });
    }
    if (others.length > 0) {
      observations.push({
        severity: 'warning',
        summary: `${countOf(others.length, 'asset')} ${verb(others.length, 'is', 'are')} in no partition, so the verdict leaves ${verb(others.length, 'it', 'them')} out, such as ${boundary.asset(others[0]!).id}.`,
        remedy: 'Give them a partition before any use, or extend the split to take them in.',
        assets: others,
      });
    }
    return observations;
  },
};
