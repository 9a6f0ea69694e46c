import type { Command } from 'commander';
import { type CardOptions, datasetCard } from '../../catalog/audit/card.js';
import { CARD_SIGNATURE, renderCard } from '../../report/dataset-card.js';
import { claimOption } from '../arguments.js';
import { checkReplaceable, writeOutput } from '../output-file.js';
import { withSession } from '../session.js';

export function define(command: Command): void {
  command
    .description("write a split's dataset card in Markdown")
    .argument('<split>')
    .option('--task <text>', 'what the dataset is for, in a sentence')
    .option('--out <file>', 'write it to a file instead of stdout')
    .addOption(claimOption())
    .action((split: string, { out, ...options }: Pick<CardOptions, 'task' | 'claim'> & { out?: string }) =>
      withSession(command, async ({ catalog, job, show }) => {
        if (out !== undefined) checkReplaceable(out, 'card', CARD_SIGNATURE);
        const card = await datasetCard(catalog, split, { ...options, ...job });
        await show(card, () => (out === undefined ? [renderCard(card).trimEnd()] : []));
        if (out !== undefined) writeOutput(out, 'card', renderCard(card));
      }),
    );
}
