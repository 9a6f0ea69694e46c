import type { Command } from 'commander';
import type { EdgeEvidence } from '../../catalog/grouping/steps.js';
import { listEdges } from '../../catalog/similarity/edges.js';
import { EDGE_KINDS, type EdgeKind, STATUSES, type Status } from '../../model/edge.js';
import { countOf } from '../../model/phrases.js';
import { decimalNumber, revisionOption, wholeNumber } from '../arguments.js';
import { choicesOption } from '../choices-option.js';
import { print, printJsonLines, printLines, tableLines } from '../output.js';
import { withSession } from '../session.js';

interface Flags {
  status?: Status[];
  kind?: EdgeKind[];
  minScore?: number;
  maxScore?: number;
  limit?: number;
  revision?: number;
}

const HEADER = ['edge', 'kind', 'status', 'score', 'a', 'b', 'evidence'];

export function define(command: Command): void {
  command
    .description('list the similarity edges; `unseen queue` puts the pending ones in order of importance')
    .addOption(choicesOption('--status <statuses>', STATUSES))
    .addOption(choicesOption('--kind <kinds>', EDGE_KINDS))
    .option('--min-score <score>', 'only edges with at least this score', decimalNumber)
    .option('--max-score <score>', 'only edges with at most this score', decimalNumber)
    .option('--limit <n>', 'how many to list (default: all)', wholeNumber)
    .addOption(revisionOption())
    .action(({ status: statuses, kind: kinds, ...rest }: Flags) =>
      withSession(command, async ({ catalog, json }) => {
        let count = 0;
        for await (const edges of listEdges(catalog, { statuses, kinds, ...rest })) {
          if (json) await printJsonLines(edges);
          else printLines(tableLines([HEADER, ...edges.map(rowOf)]).slice(count === 0 ? 0 : 1));
          count += edges.length;
        }
        if (!json) print(`${countOf(count, 'edge')}.`);
      }),
    );
}

function rowOf({ id, kind, status, reviewed, score, a, b, evidence }: EdgeEvidence): string[] {
  return [id, kind, reviewed ? `${status} (reviewed)` : status, score.toFixed(2), a, b, evidence];
}
