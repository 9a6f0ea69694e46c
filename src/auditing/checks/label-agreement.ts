import type { NodeNo } from '../../model/asset.js';
import { compareText } from '../../model/order.js';
import { countOf } from '../../model/phrases.js';
import { formatShare } from '../../model/share.js';
import { type Check, UNTESTED } from '../check.js';
import { tableOf } from '../evidence.js';

/** Landis and Koch call agreement "substantial" above this. */
const LOWEST_KAPPA = 0.6;

/** How many assets the first annotator, the second, and both gave a label. */
type Tally = { first: number; second: number; both: number };

/** Agreement and Cohen's kappa for one label against the rest, over `total` assets. */
function measure({ first, second, both }: Tally, total: number): { agreement: number; kappa: number } {
  const agreement = (total - first - second + 2 * both) / total;
  const byChance = (first * second + (total - first) * (total - second)) / total ** 2;
  return { agreement, kappa: byChance === 1 ? 1 : (agreement - byChance) / (1 - byChance) };
}

export const labelAgreement: Check = {
  name: 'label-agreement',
  title: 'Agreement between annotators',
  method: `Cohen's kappa for each class, between each asset's first two annotators by name. A warning below ${LOWEST_KAPPA}.`,
  run({ boundary }) {
    const tallies = new Map<string, Tally>();
    const disputed: NodeNo[] = [];
    let total = 0;
    for (const asset of boundary.placed) {
      const { labellings } = boundary.asset(asset);
      if (!labellings || labellings.length < 2) continue;
      total++;
      const [first, second] = labellings.toSorted((a, b) => compareText(a.annotator, b.annotator));
      const labels = new Set([...first!.labels, ...second!.labels]);
      for (const label of labels) {
        const tally = tallies.get(label) ?? { first: 0, second: 0, both: 0 };
        const [byFirst, bySecond] = [first!.labels.includes(label), second!.labels.includes(label)];
        tally.first += Number(byFirst);
        tally.second += Number(bySecond);
        tally.both += Number(byFirst && bySecond);
        tallies.set(label, tally);
      }
      if (labels.size > Math.min(first!.labels.length, second!.labels.length)) disputed.push(asset);
    }
    const classes = Array.from(tallies, ([label, tally]) => ({ label, ...measure(tally, total) })).sort(
      (a, b) => a.kappa - b.kappa || compareText(a.label, b.label),
    );
    const [worst] = classes;
    if (!worst) return UNTESTED;
    if (disputed.length === 0) return [];
    const agreement = 1 - disputed.length / total;
    return [
      {
        severity: worst.kappa < LOWEST_KAPPA ? 'warning' : 'info',
        summary: `Annotators agree on ${formatShare(agreement)} of ${countOf(total, 'asset')} labelled twice; kappa is lowest for "${worst.label}", at ${worst.kappa.toFixed(2)}.`,
        remedy:
          'A score cannot be trusted beyond this agreement. Settle the disputed assets and sharpen the label guide.',
        assets: disputed,
        table: tableOf(['class', 'agreement', 'kappa'], classes, (each) => [
          each.label,
          formatShare(each.agreement),
          Number(each.kappa.toFixed(3)),
        ]),
        figures: { labelledTwice: total, agreement, lowestKappa: worst.kappa },
      },
    ];
  },
};
