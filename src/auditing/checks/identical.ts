import { type Check, UNTESTED } from '../check.js';
import { describeShares, sharedPairs } from '../evidence.js';
import { familiesOf, repeatedPictures } from '../families.js';
import { anyScanned } from '../fields.js';
import { joined } from '../select.js';
import type { SharedKey } from '../sharing.js';

export const identical: Check = {
  name: 'identical',
  title: 'Identical files',
  method: 'Equal SHA-256 of the bytes, or equal decoded pixels. Blank pictures match nothing.',
  run({ boundary }) {
    if (!anyScanned(boundary)) return UNTESTED;
    const families = familiesOf(boundary, 'identical');
    const repeated = repeatedPictures(boundary, 'identical');
    const { shared, exposed } = boundary.sharing((asset, visit) => {
      // An asset that is merely listed twice has a check of its own.
      if ((repeated.get(families.find(asset))?.length ?? 0) > 1) visit(families.find(asset));
    });
    if (shared.length === 0) return [];
    const relationOf = ({ sides }: SharedKey): string => {
      const [a, b] = [boundary.asset(sides[0]!.asset), boundary.asset(sides.at(-1)!.asset)];
      if (a.sha256 !== undefined && a.sha256 === b.sha256) return 'same bytes';
      return a.bytes === undefined ? 'same content' : 'same pixels in different bytes';
    };
    return [
      {
        severity: 'leak',
        summary: `Identical to an asset in an earlier partition: ${describeShares(boundary, exposed)}.`,
        remedy: 'Keep each picture on one side only.',
        assets: joined(exposed),
        pairs: sharedPairs(boundary, shared, relationOf),
        figures: { pictures: shared.length },
      },
    ];
  },
};
