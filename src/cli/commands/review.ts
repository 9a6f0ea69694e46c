import type { Command } from 'commander';
import { type ReviewOutcome, review } from '../../catalog/grouping/review.js';
import { REVIEW_VERDICTS, type ReviewVerdict } from '../../model/review.js';
import { commaList, oneOf, personOption } from '../arguments.js';
import { withSession } from '../session.js';

export function define(command: Command): void {
  command
    .description('accept or reject an edge or a scene, or undo a verdict')
    .argument('<edge>', 'an ID from `unseen edges`, or several with commas', commaList)
    .argument('<verdict>', 'accept, reject or undo', oneOf(REVIEW_VERDICTS))
    .option('--reason <text>', 'why')
    .addOption(personOption('--reviewer <name>'))
    .action((subjects: string[], verdict: ReviewVerdict, { reason, reviewer }: { reason?: string; reviewer: string }) =>
      withSession(command, async ({ catalog, show }) => {
        const result = await review(
          catalog,
          subjects.map((subject) => ({ subject, verdict, reason })),
          { reviewer },
        );
        await show(result, ({ outcomes }) => outcomes.map(describeOutcome));
      }),
    );
}

function describeOutcome({ review: { subject }, status, replaced }: ReviewOutcome): string {
  return `${subject} is now ${status}${replaced ? `, in place of ${replaced.reviewer}'s "${replaced.verdict}"` : ''}.`;
}
