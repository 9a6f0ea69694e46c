import type { Check } from '../check.js';

export const pretraining: Check = {
  name: 'pretraining',
  title: 'Pretraining data',
  method: 'Stated whenever the audit was given no outside corpus to compare with.',
  run: ({ corpora }) =>
    corpora.length > 0
      ? []
      : [
          {
            severity: 'limitation',
            summary: 'The audit has not seen what a pretrained model learnt from, which may include evaluation assets.',
            remedy: 'Compare with that corpus or its inventory, using --against.',
          },
        ],
};
