import { type Check, type Observation, UNTESTED } from '../check.js';
import { opens, testPartitions } from '../uses.js';

export const labelGuide: Check = {
  name: 'label-guide',
  title: 'Label guide changed',
  method: "The guide's checksum now, against the one at the test set's first recorded use, or else at the freeze.",
  run({ boundary, split, uses, guides }) {
    const firstUse = uses.find((use) => testPartitions(boundary).some((name) => opens(boundary, use, name)));
    const since = firstUse?.revision ?? split.frozen?.revision;
    if (since === undefined || guides.length === 0) return UNTESTED;
    return guides.flatMap((versions): Observation[] => {
      const before = versions.findLast(({ added }) => added <= since)?.value;
      const now = versions.at(-1)!.value;
      if (!before || before.sha256 === now.sha256) return [];
      return [
        {
          severity: 'warning',
          summary: `The label guide "${now.name}" went from version ${before.version} to ${now.version} after ${firstUse ? 'the test set was first used' : 'the split was frozen'}.`,
          remedy: 'Scores from before and after do not compare. Relabel under the new guide and freeze a new version.',
          figures: { versionThen: before.version, versionNow: now.version },
        },
      ];
    });
  },
};
