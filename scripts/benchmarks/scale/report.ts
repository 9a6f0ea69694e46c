import { sumOf } from '../../../src/model/counting.js';
import { printTable } from '../markdown-table.js';
import { QUESTIONS } from './questions.js';
import { PIPELINE, STEPS } from './steps.js';
import { DEPLOYMENTS, type Deployment, DOORS, type Door, FEW_GROUPS, SIZES } from './subjects.js';
import { PEER_RUN } from './time-steps.js';
import type { Contender, Figure, Workspace } from './workspace.js';

const MOST_STEP_GROWTH = 12;
const MOST_PEAK_MB = 2_048;
const MOST_QUESTION_GROWTH = 2;
/** Times the peer's. */
const MOST_PIPELINE = 1;
const MOST_NEO4J_INGEST = 1.5;
const MOST_ON_NEO4J = { membership: 3, why: 5 };
const MOST_EMBEDDED = 1;

const NOT_RUN = '-';
const SIZE_NAMES = SIZES.map(({ name }) => name);

/** Prints every figure that the workspace holds. One that misses its target is in bold. */
export function printReport(workspace: Workspace): void {
  const secondsOf = (contender: Contender, task: string): number | undefined =>
    workspace.figureOf(contender, task)?.seconds;
  for (const deployment of DEPLOYMENTS) {
    const bySize = (door: Door, task: string): (Figure | undefined)[] =>
      SIZES.map((table) => workspace.figureOf([table, deployment, door], task));
    print(
      [`Steps, ${deployment}: seconds`, 'Door', ...SIZE_NAMES, 'Growth to 100k', 'Growth to 1m', 'Peak MB at 1m'],
      STEPS.flatMap(({ name }) =>
        DOORS.map((door) => {
          const [small, middle, large] = bySize(door, name).map((figure) => figure?.seconds);
          const growth = [ratio(middle, small, MOST_STEP_GROWTH), ratio(large, middle, MOST_STEP_GROWTH)];
          return [
            name,
            door,
            ...[small, middle, large].map(rounded),
            ...growth,
            judged(bySize(door, name)[2]?.peakMb, MOST_PEAK_MB),
          ];
        }),
      ),
    );
    print(
      [`Questions, ${deployment}: median ms`, 'Door', ...SIZE_NAMES, 'Growth, 10k to 1m'],
      QUESTIONS.flatMap(({ name, grows }) =>
        DOORS.map((door) => {
          const ms = bySize(door, name).map((figure) => figure && figure.seconds * 1000);
          return [name, door, ...ms.map(rounded), ratio(ms[2], ms[0], grows ? Infinity : MOST_QUESTION_GROWTH)];
        }),
      ),
    );
  }

  print(
    ['Table to exported split, embedded', 'Door', 'Seconds', 'Peer script', 'Times the peer', "Peer's peak MB"],
    [...SIZES.slice(1), FEW_GROUPS].flatMap((table) =>
      DOORS.filter((door) => PIPELINE.every((step) => secondsOf([table, 'embedded', door], step))).map((door) => {
        const total = sumOf(PIPELINE, (step) => secondsOf([table, 'embedded', door], step)!);
        const peer = workspace.figureOf([table, 'embedded', 'peer'], PEER_RUN);
        return [
          table.name,
          door,
          rounded(total),
          rounded(peer?.seconds),
          ratio(total, peer?.seconds, MOST_PIPELINE),
          rounded(peer?.peakMb),
        ];
      }),
    ),
  );
  print(
    ['Ingest on Neo4j', 'Door', 'Seconds', 'Bare UNWIND', 'Times that'],
    SIZES.map((table) => {
      const [ours, bare] = [
        secondsOf([table, 'neo4j', 'cli'], 'ingest'),
        secondsOf([table, 'neo4j', 'peer'], PEER_RUN),
      ];
      return [table.name, 'cli', rounded(ours), rounded(bare), ratio(ours, bare, MOST_NEO4J_INGEST)];
    }),
  );
  print(
    ['GraphQL beside Cypher', 'Table', 'Bare query, ms', 'On Neo4j, times that', 'Embedded, times that'],
    QUESTIONS.flatMap(({ name }) =>
      SIZES.map((table) => {
        const bare = secondsOf([table, 'neo4j', 'peer'], name);
        const on = (deployment: Deployment, most: number): string =>
          ratio(secondsOf([table, deployment, 'graphql'], name), bare, most);
        const most = MOST_ON_NEO4J[name === 'membership' ? name : 'why'];
        return [name, table.name, rounded(bare && bare * 1000), on('neo4j', most), on('embedded', MOST_EMBEDDED)];
      }),
    ),
  );
}

/** The first two cells of a row name it. One without any figure is left out. */
function print(columns: string[], rows: string[][]): void {
  const timed = rows.filter((row) => row.slice(2).some((cell) => cell !== NOT_RUN));
  if (timed.length > 0) printTable(columns, timed);
}

function rounded(figure: number | undefined): string {
  if (figure === undefined) return NOT_RUN;
  return figure.toFixed(figure >= 100 ? 0 : figure >= 1 ? 1 : 2);
}

function judged(figure: number | undefined, most: number): string {
  return figure !== undefined && figure > most ? `**${rounded(figure)}**` : rounded(figure);
}

function ratio(figure: number | undefined, base: number | undefined, most: number): string {
  return judged(figure && base && figure / base, most);
}
