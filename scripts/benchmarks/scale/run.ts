// Every feature on catalogs of 10,000 to a million assets, beside the peers. See docs/benchmarks/scale.md.
import { join, resolve } from 'node:path';
import { parseArgs } from 'node:util';
import { withServices } from '../../services/start-services.js';
import { describeMachine, EMBEDDED } from '../measure.js';
import type { Plan } from './plan.js';
import { QUESTIONS } from './questions.js';
import { printReport } from './report.js';
import { STEPS } from './steps.js';
import { DEPLOYMENTS, DOORS, FEW_GROUPS, SIZES } from './subjects.js';
import { timeQuestions } from './time-questions.js';
import { PEER_RUN, timeSteps } from './time-steps.js';
import { Workspace } from './workspace.js';

const { values: flags } = parseArgs({
  options: {
    dir: { type: 'string', default: '.cache/scale' },
    tables: { type: 'string' },
    deployments: { type: 'string' },
    doors: { type: 'string' },
    only: { type: 'string' },
    again: { type: 'boolean' },
    print: { type: 'boolean' },
  },
});

/** Those that the flag names, or all without it. */
function chosen<Item>(flag: string | undefined, all: readonly Item[], nameOf: (item: Item) => string = String): Item[] {
  const names = flag?.split(',').map((name) => name.trim()) ?? all.map(nameOf);
  const unknown = names.find((name) => !all.map(nameOf).includes(name));
  if (unknown !== undefined) throw new Error(`"${unknown}" is none of: ${all.map(nameOf).join(', ')}.`);
  return all.filter((item) => names.includes(nameOf(item)));
}

const TASK_SETS = new Map([
  ['steps', STEPS.map(({ name }) => name)],
  ['questions', QUESTIONS.map(({ name }) => name)],
]);
const taskNames = [PEER_RUN, ...TASK_SETS.keys(), ...[...TASK_SETS.values()].flat()];
const tasks = new Set(chosen(flags.only, taskNames).flatMap((name) => TASK_SETS.get(name) ?? name));
const workspace = new Workspace(resolve(flags.dir));
const deployments = chosen(flags.deployments, DEPLOYMENTS);

async function run(servicesEnv: Record<string, string>, signal?: AbortSignal): Promise<void> {
  const plan: Plan = {
    tables: chosen(flags.tables, [...SIZES, FEW_GROUPS], ({ name }) => name),
    deployments,
    doors: chosen(flags.doors, DOORS),
    isDue(contender, task) {
      signal?.throwIfAborted();
      return tasks.has(task) && (flags.again === true || !workspace.figureOf(contender, task));
    },
    envOf: (deployment) => (deployment === 'embedded' ? EMBEDDED : { ...process.env, ...servicesEnv }),
  };
  await timeSteps(workspace, plan);
  await timeQuestions(workspace, plan);
}

if (!flags.print) {
  console.log(`On ${describeMachine()}.`);
  if (!deployments.includes('neo4j')) await run({});
  else {
    await withServices(
      ({ description, env }, signal) => {
        console.log(`With ${description}.`);
        return run(env, signal);
      },
      join(workspace.dir, 'neo4j'),
    );
  }
}
printReport(workspace);
