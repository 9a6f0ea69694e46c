import { countOf } from '../../model/phrases.js';
import { type Check, type Observation, UNTESTED } from '../check.js';
import { tableOf } from '../evidence.js';
import { heldOut } from '../times.js';
import { assetsOf, relatedTo, runOf, testPartitions, USE_COLUMNS, useRow } from '../uses.js';

export const fittedOnEvaluation: Check = {
  name: 'fitted-on-evaluation',
  title: 'Fitted on evaluation data',
  method: 'Recorded fits on the test set, on what their own run is scored on, or on listed assets related to either.',
  run({ boundary, uses }) {
    const fits = uses.filter(({ action }) => action === 'fit');
    if (fits.length === 0) return UNTESTED;
    const tainted = fits.flatMap((fit) => {
      // A final model may learn from val too, and each fold's from the others, so the run says what is scored.
      const scored = runOf(uses, fit).filter(({ action }) => action === 'evaluate' || action === 'select');
      const partitions = [
        ...(scored.length > 0 ? testPartitions(boundary) : heldOut(boundary).map(({ name }) => name)),
        ...scored.flatMap((use) => use.partitions),
      ];
      const listed = scored.flatMap((use) => use.assets);
      // Whether whole partitions are related to each other is the verdict's business, and is not said again here.
      const assets = [
        assetsOf(boundary, { partitions: fit.partitions.filter((name) => partitions.includes(name)), assets: [] }),
        fit.assets.length > 0
          ? relatedTo(boundary, fit.assets, assetsOf(boundary, { partitions, assets: listed }))
          : [],
        listed.length > 0 ? relatedTo(boundary, assetsOf(boundary, fit), listed) : [],
      ].flat();
      return assets.length > 0 ? [{ fit, assets }] : [];
    });
    const [first] = tainted;
    if (!first) return [];
    const observation: Observation = {
      severity: 'warning',
      summary: `${countOf(tainted.length, 'fit')} saw evaluation data or assets related to it, such as "${first.fit.what}".`,
      remedy: 'Fit scalers, vocabularies, negatives and models on training data only, then evaluate again.',
      assets: [...new Set(tainted.flatMap(({ assets }) => assets))],
      table: tableOf([...USE_COLUMNS, 'assets'], tainted, ({ fit, assets }) => [...useRow(fit), new Set(assets).size]),
      figures: { fits: tainted.length },
    };
    return [observation];
  },
};
