import { DAY_MS, epochMs } from '../../model/asset.js';
import { countOf, verb } from '../../model/phrases.js';
import { type Check, type Observation, type Subject, UNTESTED } from '../check.js';
import { anyHas } from '../fields.js';
import { select } from '../select.js';
import { formatDay, heldOut, rangeOf, timesOf } from '../times.js';

/** Labels that were given, or read, sooner after capture than they take to settle. */
function unsettled({ boundary, split, maturityDays }: Subject): Observation[] {
  if (!maturityDays) return [];
  const [captured, labelled] = [timesOf(boundary, 'capturedAt'), timesOf(boundary, 'labelledAt')];
  const asOf = split.settings?.temporal?.asOf;
  const readAt = asOf === undefined ? Number.NaN : epochMs(asOf);
  const assets = select(boundary.placed, (asset) => {
    const knownAt = Number.isNaN(labelled[asset]) ? readAt : labelled[asset]!;
    return knownAt - captured[asset]! < maturityDays * DAY_MS;
  });
  if (assets.length === 0) return [];
  return [
    {
      severity: 'warning',
      summary: `${countOf(assets.length, 'label')} ${verb(assets.length, 'was', 'were')} given less than ${countOf(maturityDays, 'day')} after capture, and may not have settled.`,
      remedy: 'Label them again once they have settled, or leave them out.',
      assets,
      figures: { maturityDays },
    },
  ];
}

/** Where evaluation follows training in time: training labels that nobody could have had when it began. */
function fromTheFuture({ boundary, maturityDays = 0 }: Subject): Observation[] {
  const [captured, labelled] = [timesOf(boundary, 'capturedAt'), timesOf(boundary, 'labelledAt')];
  return heldOut(boundary).flatMap(({ name, assets, training }): Observation[] => {
    const trained = training.map((partition) => boundary.members[partition]!);
    const start = rangeOf(captured, [assets]).earliest;
    if (!Number.isFinite(start) || rangeOf(captured, trained).latest > start) return [];
    const late = trained.flatMap((members) => [
      ...members.filter((asset) => labelled[asset]! > start || captured[asset]! + maturityDays * DAY_MS > start),
    ]);
    if (late.length === 0) return [];
    return [
      {
        severity: 'warning',
        partition: name,
        summary: `${countOf(late.length, 'training label')} ${verb(late.length, 'was', 'were')} not known yet when ${name} begins on ${formatDay(start)}.`,
        remedy:
          'A model deployed on that day could not have learnt from them. Leave a maturity buffer before the cut-off.',
        assets: late,
      },
    ];
  });
}

export const labelMaturity: Check = {
  name: 'label-maturity',
  title: 'Label maturity',
  method: 'Labels younger than the maturity period, and training labels not yet known when a later evaluation begins.',
  run(subject) {
    const { boundary, maturityDays } = subject;
    if (!anyHas(boundary, 'captured_at') || !(maturityDays || anyHas(boundary, 'labelled_at'))) return UNTESTED;
    return [...unsettled(subject), ...fromTheFuture(subject)];
  },
};
