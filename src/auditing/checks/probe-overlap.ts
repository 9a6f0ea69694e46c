import { countOf, verb } from '../../model/phrases.js';
import { type Check, UNTESTED } from '../check.js';
import { tableOf } from '../evidence.js';
import { assetsOf, relatedTo, runOf, USE_COLUMNS, useRow } from '../uses.js';

export const probeOverlap: Check = {
  name: 'probe-overlap',
  title: 'Probes that overlap training',
  method:
    'Recorded probes whose assets share a group with what their run was fitted on, or else with the training data.',
  run({ boundary, uses }) {
    const probes = uses.filter(({ action }) => action === 'probe');
    if (probes.length === 0) return UNTESTED;
    const training = new Set(boundary.evaluations.flatMap((evaluation) => evaluation.training));
    const trainingData = { partitions: Array.from(training, (i) => boundary.partitions[i]!), assets: [] };
    const overlapping = probes.flatMap((probe) => {
      const fits = runOf(uses, probe).filter(({ action }) => action === 'fit');
      const trained = (fits.length > 0 ? fits : [trainingData]).flatMap((fit) => assetsOf(boundary, fit));
      const assets = relatedTo(boundary, assetsOf(boundary, probe), trained);
      return assets.length > 0 ? [{ probe, assets }] : [];
    });
    const [first] = overlapping;
    if (!first) return [];
    return [
      {
        severity: 'warning',
        summary: `${countOf(overlapping.length, 'probe')} ${verb(overlapping.length, 'overlaps', 'overlap')} the training data, such as "${first.probe.what}" in ${countOf(first.assets.length, 'asset')}.`,
        remedy: 'A probe on seen data measures memory. Draw it from groups that the model never saw.',
        assets: overlapping.flatMap(({ assets }) => assets),
        table: tableOf([...USE_COLUMNS, 'assets'], overlapping, ({ probe, assets }) => [
          ...useRow(probe),
          assets.length,
        ]),
        figures: { probes: overlapping.length },
      },
    ];
  },
};
