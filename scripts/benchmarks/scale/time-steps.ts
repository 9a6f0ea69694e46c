import { readFileSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { measure, UNSEEN } from '../measure.js';
import { pythonWith } from '../python.js';
import type { Plan } from './plan.js';
import { PIPELINE, pathsOf, STEPS } from './steps.js';
import { type Deployment, type Door, FEW_GROUPS, SIZES, type Table } from './subjects.js';
import type { Contender, Workspace } from './workspace.js';

const PEER_PACKAGES = ['pandas', 'networkx', 'scikit-learn'];
const WARM_UP: Table = { name: 'warm-up', assets: 20_000, smallestIdentity: 2 };
/** A step on this many assets has warmed the server within its first few percent. */
const FEWEST_SELF_WARMING = 1_000_000;

/** The task under which a peer's whole run is recorded. */
export const PEER_RUN = 'peer';

const beside = (name: string): string => fileURLToPath(new URL(name, import.meta.url));

/** Times the whole-catalog steps that are due, and the peers. */
export async function timeSteps(workspace: Workspace, plan: Plan): Promise<void> {
  for (const deployment of plan.deployments) {
    const env = plan.envOf(deployment);
    const work: (() => Promise<void>)[] = [];
    for (const table of plan.tables.filter((each) => each !== FEW_GROUPS || deployment === 'embedded')) {
      const peer: Contender = [table, deployment, 'peer'];
      if (plan.isDue(peer, PEER_RUN)) work.push(() => timePeer(workspace, peer, env));
      for (const door of plan.doors) {
        const due = dueSteps(plan, table, deployment, door);
        if (due.length > 0) work.push(() => timeDoor(workspace, [table, deployment, door], due, env));
      }
    }
    const needsWarming = deployment === 'neo4j' && plan.tables.some(({ assets }) => assets < FEWEST_SELF_WARMING);
    if (work.length > 0 && needsWarming) await warmNeo4j(workspace, env);
    for (const run of work) await run();
  }
}

function dueSteps(plan: Plan, table: Table, deployment: Deployment, door: Door): string[] {
  return STEPS.filter((step) => step[door] && (table !== FEW_GROUPS || PIPELINE.includes(step.name)))
    .map(({ name }) => name)
    .filter((name) => plan.isDue([table, deployment, door], name));
}

/** A new Java process is several times slower until it has compiled what it runs. */
async function warmNeo4j(workspace: Workspace, env: NodeJS.ProcessEnv): Promise<void> {
  await timePeer(workspace, [WARM_UP, 'neo4j', 'peer'], env);
  await timeDoor(workspace, [WARM_UP, 'neo4j', 'library'], ['ingest', 'split', 'freeze', 'group'], env);
}

async function timePeer(workspace: Workspace, peer: Contender, env: NodeJS.ProcessEnv): Promise<void> {
  const [table, deployment] = peer;
  let command = [process.execPath, beside('bare-ingest.mjs'), workspace.fileOf(table)];
  if (deployment === 'embedded') {
    const [script, out] = [
      [pythonWith('catalog-peer', PEER_PACKAGES), beside('peer.py')],
      join(workspace.dir, 'peer.out'),
    ];
    // Python compiles its packages on first use, and reads them from a cold disk.
    await measure([...script, workspace.fileOf(SIZES[0]!), out]);
    command = [...script, workspace.fileOf(table), out];
  }
  workspace.record(peer, PEER_RUN, await measure(command, env));
}

async function timeDoor(
  workspace: Workspace,
  contender: Contender,
  names: string[],
  env: NodeJS.ProcessEnv,
): Promise<void> {
  const [table, , door] = contender;
  if (names.includes('ingest')) workspace.newCatalog(contender);
  const catalog = workspace.catalogOf(contender);
  if (!catalog) throw new Error(`Run ingest on ${table.name} through ${door} first.`);
  const paths = pathsOf(workspace.fileOf(table), catalog);
  if (names.includes('export')) rmSync(paths.exported, { recursive: true, force: true });
  if (door === 'cli') {
    for (const { name, cli } of STEPS.filter((step) => names.includes(step.name))) {
      workspace.record(contender, name, await measure([...UNSEEN, ...cli(paths), '--catalog', catalog], env));
    }
  } else {
    const out = join(workspace.dir, 'seconds.json');
    const script = [process.execPath, ...process.execArgv, beside('steps-process.ts')];
    const { peakMb } = await measure([...script, door, paths.table, catalog, out, ...names], env);
    const seconds: number[] = JSON.parse(readFileSync(out, 'utf8'));
    for (const [i, name] of names.entries()) workspace.record(contender, name, { seconds: seconds[i]!, peakMb });
  }
  rmSync(paths.copied, { recursive: true, force: true });
}
