import { countOf, listOf, verb } from '../../model/phrases.js';
import { type Check, UNTESTED } from '../check.js';
import { tableOf } from '../evidence.js';
import { labelCountsOf } from '../labels.js';
import { select } from '../select.js';

export const missingClass: Check = {
  name: 'missing-class',
  title: 'Missing classes',
  method: 'Labels that some partition with labels has no asset of.',
  run({ boundary }) {
    const labels = labelCountsOf(boundary);
    // A test set whose labels are withheld lacks no class.
    const labelled = [...boundary.partitions.keys()].filter((i) => labels.some(({ assets }) => assets[i]! > 0));
    if (labelled.length < 2) return UNTESTED;
    const missing = labels.filter(({ assets }) => labelled.some((i) => assets[i] === 0));
    if (missing.length === 0) return [];
    const names = new Set(missing.map(({ label }) => label));
    const examples = missing.slice(0, 3).map(({ label, assets }) => {
      const lacking = labelled.filter((i) => assets[i] === 0).map((i) => boundary.partitions[i]!);
      return `"${label}" from ${listOf(lacking, 3)}`;
    });
    return [
      {
        severity: 'warning',
        summary: `${countOf(missing.length, 'class', 'classes')} ${verb(missing.length, 'is', 'are')} missing from a partition: ${examples.join('; ')}${missing.length > examples.length ? '; and more' : ''}.`,
        remedy:
          'A class must be in training to be learnt, and in evaluation to be scored. Split again, or collect more.',
        assets: select(boundary.placed, (asset) => boundary.asset(asset).labels?.some((label) => names.has(label))),
        table: tableOf(['class', ...boundary.partitions], missing, ({ label, assets }) => [label, ...assets]),
        figures: { classes: missing.length },
      },
    ];
  },
};
