import type { NodeNo } from '../../model/asset.js';
import { compareText } from '../../model/order.js';
import { type Check, UNTESTED } from '../check.js';
import { tableOf } from '../evidence.js';
import { anyHas } from '../fields.js';
import { formatDay, timesOf } from '../times.js';

const FEWEST_ASSETS = 10;
/** Cut from each end of a class's times, so that a few strays do not hide the gap. */
const TAIL_SHARE = 0.05;

export const labelWindow: Check = {
  name: 'label-window',
  title: 'Classes from different periods',
  method: `Two classes of ${FEWEST_ASSETS} or more dated assets, where the middle ${100 - 200 * TAIL_SHARE}% of their capture times do not overlap.`,
  run({ boundary }) {
    if (!anyHas(boundary, 'captured_at')) return UNTESTED;
    const times = timesOf(boundary, 'capturedAt');
    const byLabel = new Map<string, NodeNo[]>();
    for (const asset of boundary.placed) {
      if (Number.isNaN(times[asset])) continue;
      for (const label of boundary.asset(asset).labels ?? []) {
        if (!byLabel.get(label)?.push(asset)) byLabel.set(label, [asset]);
      }
    }
    const windows = [...byLabel]
      .filter(([, assets]) => assets.length >= FEWEST_ASSETS)
      .map(([label, assets]) => {
        const sorted = Float64Array.from(assets, (asset) => times[asset]!).sort();
        const tail = Math.floor(sorted.length * TAIL_SHARE);
        return { label, assets, from: sorted[tail]!, to: sorted.at(-1 - tail)! };
      })
      .sort((a, b) => a.from - b.from || compareText(a.label, b.label));
    if (windows.length < 2) return UNTESTED;
    const first = windows.reduce((a, b) => (b.to < a.to ? b : a));
    const last = windows.at(-1)!;
    if (first.to >= last.from) return [];
    return [
      {
        severity: 'warning',
        summary: `"${first.label}" was captured by ${formatDay(first.to)} and "${last.label}" from ${formatDay(last.from)}, so the period gives the class away.`,
        remedy: 'Draw every class from the same period, or a model can learn what changed in between.',
        assets: first.assets.concat(last.assets),
        table: tableOf(['class', 'assets', 'from', 'to'], windows, ({ label, assets, from, to }) => [
          label,
          assets.length,
          formatDay(from),
          formatDay(to),
        ]),
      },
    ];
  },
};
