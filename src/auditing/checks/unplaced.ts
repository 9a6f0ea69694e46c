import { collectionsOf, hasFile, type NodeNo } from '../../model/asset.js';
import { countOf, verb } from '../../model/phrases.js';
import type { Check, Observation } from '../check.js';

export const unplaced: Check = {
  name: 'unplaced',
  title: 'Assets in no partition',
  method: "Assets of the split's collections that it neither places nor excludes, and the groups that they are in.",
  decides: 'unresolved',
  run({ boundary, split }) {
    const isEvaluated = new Set(boundary.evaluations.map(({ partition }) => partition));
    const risky: NodeNo[] = [];
    const others: NodeNo[] = [];
    for (const asset of boundary.snapshot.assets) {
      if (!asset || asset.absent || boundary.own.has(asset.no) || boundary.excluded.has(asset.no)) continue;
      if (!collectionsOf(asset).some((name) => split.collections.includes(name))) continue;
      // A folder that was not recognised as a partition may well be trained on. What a list leaves out is not.
      const mayBeUsed = split.state === 'IMPORTED' && hasFile(asset) && !asset.unlisted;
      const touchesEvaluation = isEvaluated.has(boundary.groups.last[boundary.rootOf[asset.no]!]!);
      (mayBeUsed && touchesEvaluation ? risky : others).push(asset.no);
    }
    const observations: Observation[] = [];
    if (risky.length > 0) {
      observations.push({
        severity: 'unresolved',
        summary: `${countOf(risky.length, 'file')} in no partition ${verb(risky.length, 'shares', 'share')} a group with evaluation data, such as ${boundary.asset(risky[0]!).id}.`,
        remedy:
          'If you train on them, they leak: give them a partition. If you never do, move them or waive this check.',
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
