import type { EvidencePair } from '../../model/audit.js';
import { formatShare } from '../../model/share.js';
import { type Check, UNTESTED } from '../check.js';
import { describeShares, MOST_PAIRS, pairOf } from '../evidence.js';
import { familiesOf } from '../families.js';
import { anyScanned } from '../fields.js';
import { joined } from '../select.js';

/** From this share of repeats, an evaluation partition counts some pictures enough times to move its score. */
const HEAVY_SHARE = 0.05;

export const redundancy: Check = {
  name: 'redundancy',
  title: 'Repeats within a partition',
  method: `Identical files and confirmed copies inside one partition. A warning from ${formatShare(HEAVY_SHARE)} of an evaluation partition.`,
  run({ boundary }) {
    if (!anyScanned(boundary)) return UNTESTED;
    const families = familiesOf(boundary, 'copies');
    const seenIn = new Int32Array(boundary.snapshot.nodeCount).fill(-1);
    const seenAs = new Int32Array(boundary.snapshot.nodeCount);
    const pairs: EvidencePair[] = [];
    const repeats = boundary.members.map((assets, partition) => [
      ...assets.filter((asset) => {
        const family = families.find(asset);
        if (seenIn[family] !== partition) {
          seenIn[family] = partition;
          seenAs[family] = asset;
          return false;
        }
        if (pairs.length < MOST_PAIRS) {
          pairs.push(pairOf(boundary, { asset: seenAs[family]!, partition }, { asset, partition }, 'one picture'));
        }
        return true;
      }),
    ]);
    if (pairs.length === 0) return [];
    const isHeavy = boundary.evaluations.some(
      ({ partition, assets }) => repeats[partition]!.length >= HEAVY_SHARE * assets.length,
    );
    return [
      {
        severity: isHeavy ? 'warning' : 'info',
        summary: `Repeating a picture of the same partition: ${describeShares(boundary, repeats)}.`,
        remedy: 'Repeats are no leak, but they weigh some pictures more. Keep one of each in evaluation.',
        assets: joined(repeats),
        pairs,
      },
    ];
  },
};
