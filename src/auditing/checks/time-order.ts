import { countOf, formatCount } from '../../model/phrases.js';
import { type Check, type Observation, UNTESTED } from '../check.js';
import { tableOf } from '../evidence.js';
import { anyHas } from '../fields.js';
import { select } from '../select.js';
import { formatDay, heldOut, rangeOf, timesOf } from '../times.js';

export const timeOrder: Check = {
  name: 'time-order',
  title: 'Time order',
  method: 'Evaluation assets captured before the last training asset. A warning in a temporal split.',
  run({ boundary, split }) {
    if (!anyHas(boundary, 'captured_at') || heldOut(boundary).length === 0) return UNTESTED;
    const times = timesOf(boundary, 'capturedAt');
    const ranges = boundary.members.map((assets, i) => ({
      name: boundary.partitions[i]!,
      ...rangeOf(times, [assets]),
    }));
    return heldOut(boundary).flatMap(({ name, assets, training }): Observation[] => {
      const latest = Math.max(...training.map((partition) => ranges[partition]!.latest));
      const early = select(assets, (asset) => times[asset]! < latest);
      if (early.length === 0) return [];
      return [
        {
          severity: split.settings?.temporal ? 'warning' : 'info',
          partition: name,
          summary: `Captured before the training data ends on ${formatDay(latest)}: ${formatCount(early.length)} of ${countOf(assets.length, `${name} asset`)}.`,
          remedy: 'If the model must work on future data, split with --strategy temporal.',
          assets: early,
          table: tableOf(
            ['partition', 'first captured', 'last captured'],
            ranges.filter((range) => range.earliest <= range.latest),
            (range) => [range.name, formatDay(range.earliest), formatDay(range.latest)],
          ),
        },
      ];
    });
  },
};
