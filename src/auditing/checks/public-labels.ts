import type { Asset } from '../../model/asset.js';
import { countOf } from '../../model/phrases.js';
import { type Check, UNTESTED } from '../check.js';
import { isStated } from '../fields.js';
import { joined, select } from '../select.js';

const OPEN_LICENSE = /\b(cc0|cc[ -]?by|creative ?commons|public domain|mit|apache|bsd|odbl|odc|pddl|cdla|l?gpl)\b/i;
const WEB_ADDRESS = /^https?:\/\//i;

function isPublished({ license, attributes = {} }: Asset): boolean {
  return OPEN_LICENSE.test(license ?? '') || Object.values(attributes).some((value) => WEB_ADDRESS.test(value));
}

export const publicLabels: Check = {
  name: 'public-labels',
  title: 'Whether evaluation labels are public',
  method: 'Labelled evaluation assets with an open licence or a web address, or with no licence to tell by.',
  run({ boundary }) {
    const labelled = joined(
      boundary.evaluations.map(({ assets }) => select(assets, (asset) => boundary.asset(asset).labels?.length)),
    );
    if (labelled.length === 0) return UNTESTED;
    const published = labelled.filter((asset) => isPublished(boundary.asset(asset)));
    const assets = published.length > 0 ? published : labelled.filter((no) => !isStated(boundary.asset(no).license));
    if (assets.length === 0) return [];
    const count = countOf(assets.length, 'evaluation asset');
    return [
      {
        severity: 'limitation',
        summary:
          published.length > 0
            ? `An open licence or a web address suggests that the labels of ${count} can be looked up.`
            : `Nothing says whether the labels of ${count} can be looked up in public.`,
        remedy: 'For a contest or a model trained on the web, evaluate on assets that were never published.',
        assets,
      },
    ];
  },
};
