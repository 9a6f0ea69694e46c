import type { Command } from 'commander';
import type { NodeName } from '../../catalog/core/nodes.js';
import { type SimilarOptions, similar } from '../../catalog/similarity/similar.js';
import { decimalNumber, nodeName, wholeNumber } from '../arguments.js';
import { print, printJsonLines, printLines, tableLines } from '../output.js';
import { withSession } from '../session.js';

export function define(command: Command): void {
  command
    .description('list the assets nearest to one, by the embeddings of `scan --model` or `scan --vectors`')
    .argument('<asset>', 'an ID, or an ingested file', nodeName)
    .option('--space <name>', 'the model or vectors to go by, where there are several')
    .option('--limit <n>', 'how many to list (default: 10)', wholeNumber)
    .option('--min-score <score>', 'only those with at least this cosine', decimalNumber)
    .action((asset: NodeName, options: SimilarOptions) =>
      withSession(command, async ({ catalog, json }) => {
        const found = await similar(catalog, asset, options);
        if (json) return printJsonLines(found);
        if (found.length === 0) return print('No asset is similar.');
        const rows = found.map(({ id, score, edge }) => [
          score.toFixed(3),
          id,
          edge ? `${edge.id} ${edge.kind} ${edge.status}` : '',
        ]);
        printLines(tableLines([['score', 'asset', 'edge'], ...rows]));
      }),
    );
}
