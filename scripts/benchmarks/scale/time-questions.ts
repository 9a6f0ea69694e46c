import { execFile } from 'node:child_process';
import { promisify } from 'node:util';
import { openCatalog } from '../../../src/index.js';
import { servicesFromEnvironment } from '../../../src/stores/open-stores.js';
import { UNSEEN } from '../measure.js';
import { openBareCypher } from './bare-cypher.js';
import { prepareInputs } from './inputs.js';
import type { Plan } from './plan.js';
import { QUESTIONS, type Question } from './questions.js';
import { serve } from './served.js';
import { type Deployment, type Door, loadUnseen, SIZES, type Table } from './subjects.js';
import type { Contender, Workspace } from './workspace.js';

/** A command is a new process each time, so it needs no warming and few runs. Even, as a review's rounds must be. */
const CLI_ROUNDS = 4;

/** Readies one asking of a question, or gives nothing where this door does not offer it. */
type Asker = (question: Question<unknown>, round: number) => (() => Promise<unknown>) | undefined;

/** Times the questions that are due, on the catalogs that the CLI made. */
export async function timeQuestions(workspace: Workspace, plan: Plan): Promise<void> {
  const cleanUps: (() => Promise<unknown>)[] = [];
  try {
    const askers: [Contender, Asker][] = [];
    for (const deployment of plan.deployments) {
      for (const table of plan.tables.filter((each) => SIZES.includes(each))) {
        const hasDue = (door: Door): boolean =>
          QUESTIONS.some((question) => question[door] && plan.isDue([table, deployment, door], question.name));
        if (!plan.doors.some(hasDue)) continue;
        askers.push(...(await openAskers(workspace, plan, [table, deployment], cleanUps)));
      }
    }
    for (const question of QUESTIONS) {
      const due = askers.filter(([contender, ask]) => plan.isDue(contender, question.name) && ask(question, 0));
      const ofDoors = (...doors: Contender[2][]): typeof due => due.filter(([[, , door]]) => doors.includes(door));
      // Apart, since two doors on one catalog would each find the other's review already made.
      await timeInTurns(workspace, question, ofDoors('graphql', 'peer'), question.rounds, question.rounds);
      await timeInTurns(workspace, question, ofDoors('library'), question.rounds, question.rounds);
      await timeInTurns(workspace, question, ofDoors('cli'), 0, CLI_ROUNDS);
    }
  } finally {
    for (const cleanUp of cleanUps) await cleanUp();
  }
}

async function openAskers(
  workspace: Workspace,
  plan: Plan,
  [table, deployment]: [Table, Deployment],
  cleanUps: (() => Promise<unknown>)[],
): Promise<[Contender, Asker][]> {
  if (!workspace.figureOf([table, deployment, 'cli'], 'freeze')) {
    throw new Error(`Run the steps up to freeze on ${table.name} through the CLI first.`);
  }
  const env = plan.envOf(deployment);
  const [dir, services] = [workspace.catalogOf([table, deployment, 'cli'])!, servicesFromEnvironment(env)];
  const preparing = await openCatalog({ dir, services });
  const inputs = await prepareInputs(preparing, table.assets).finally(() => preparing.close());

  const unseen = await loadUnseen();
  const catalog = await unseen.openCatalog({ dir, services });
  cleanUps.push(() => catalog.close());
  const server = await serve(dir, env, workspace.dir);
  cleanUps.push(server.stop);
  const bare = services && (await openBareCypher(dir, services));
  if (bare) cleanUps.push(bare.close);
  // The first request for groups waits until they are stored, which the bare query needs too.
  await server.ask('{ groups { totalCount } }');

  const [node, main] = UNSEEN as [string, string];
  const run = (args: string[]): Promise<unknown> =>
    promisify(execFile)(node, [main, ...args, '--catalog', dir], { env });
  const doors: Record<Contender[2], (question: Question<unknown>, input: unknown) => ReturnType<Asker>> = {
    graphql:
      ({ graphql }, input) =>
      () =>
        graphql(server, input),
    library: ({ library }, input) => library && (() => library(unseen, catalog, input)),
    cli: ({ cli }, input) => cli && (() => run(cli(input))),
    peer: ({ cypher }, input) => (cypher ? bare?.prepare(cypher, input as string[]) : undefined),
  };
  return [...plan.doors, 'peer' as const].map((door) => [
    [table, deployment, door],
    (question, round) => doors[door](question, question.inputOf(inputs, round)),
  ]);
}

/** Records each one's median. They take turns, so that none has a quieter machine or a warmer server. */
async function timeInTurns(
  workspace: Workspace,
  question: Question<unknown>,
  askers: [Contender, Asker][],
  warmUps: number,
  rounds: number,
): Promise<void> {
  const times = askers.map((): number[] => []);
  for (let round = 0; round < warmUps + rounds; round++) {
    for (const [i, [, asker]] of askers.entries()) {
      const ask = asker(question, round)!;
      const start = performance.now();
      await ask();
      if (round >= warmUps) times[i]!.push((performance.now() - start) / 1000);
    }
  }
  for (const [i, [contender]] of askers.entries()) {
    workspace.record(contender, question.name, { seconds: times[i]!.sort((a, b) => a - b)[rounds >> 1]! });
  }
}
