// Bulk membership and `why` over GraphQL, beside the bare Cypher queries. See docs/benchmarks/graphql.md.
import { execFile, spawn } from 'node:child_process';
import { randomUUID } from 'node:crypto';
import { once } from 'node:events';
import { mkdtempSync, rmSync } from 'node:fs';
import { Agent, request } from 'node:http';
import { tmpdir } from 'node:os';
import { basename, join } from 'node:path';
import { json } from 'node:stream/consumers';
import { parseArgs, promisify } from 'node:util';
import neo4j from 'neo4j-driver';
import { groupBy } from '../../src/model/batches.js';
import { formatCount } from '../../src/model/phrases.js';
import { withServices } from '../services/start-services.js';
import { assetIdAt, writeLineageTable } from './lineage-table.js';
import { printHeading, printRow } from './markdown-table.js';
import { describeMachine, EMBEDDED, UNSEEN } from './measure.js';

const BATCH = 10_000;
const BATCHES = 11;
const PAIRS = 400;
const USUAL_GROUP = { fewest: 4, most: 1_000 };

const MEMBERSHIP = 'query ($ids: [ID!]!) { membership(ids: $ids, split: "main") { groups partitions } }';
const WHY = 'query ($a: ID!, $b: ID!) { why(a: $a, b: $b) { sameGroup steps { from { id } to { id } sentence } } }';
const WHOLE_WHY = WHY.replace('sameGroup', 'sameGroup sentence groupOfA other { sentence }');

// With no history, claim or checks, and with each asset's index key known beforehand.
const BARE_MEMBERSHIP = `UNWIND $keys AS key MATCH (asset:Node {nameKey: key})-[:MEMBER_OF]->(group)
  OPTIONAL MATCH (asset)-[:PLACED_IN]->(partition) RETURN asset.id, group.id, partition.name`;
const BARE_WHY = `MATCH (a:Node {nameKey: $keys[0]}), (b:Node {nameKey: $keys[1]})
  RETURN shortestPath((a)-[:DERIVED_FROM|DEPICTS|IN_SESSION|PART_OF*]-(b))`;

/** Each takes asset IDs. */
type Questions = Record<'membership' | 'why' | 'wholeWhy', (ids: string[]) => Promise<unknown>>;

const { values: options } = parseArgs({ options: { assets: { type: 'string', default: '100000' } } });
const assets = Number(options.assets);
if (!Number.isInteger(assets) || assets < BATCH) throw new Error(`Usage: [--assets N, from ${BATCH}]`);

const scratch = mkdtempSync(join(tmpdir(), 'unseen-benchmark-'));
const table = join(scratch, 'lineage.csv');
const cleanUps: (() => unknown)[] = [];
const agent = new Agent({ keepAlive: true });

/** Ingests and splits the table, and serves it from a process of its own. */
async function serve(catalog: string, env: NodeJS.ProcessEnv): Promise<Questions> {
  const argv = (...args: string[]): string[] => [UNSEEN[1]!, ...args, '--catalog', catalog, '--json'];
  for (const args of [
    ['ingest', table],
    ['split', 'main'],
  ]) {
    await promisify(execFile)(process.execPath, argv(...args), { env, maxBuffer: 2 ** 26 });
  }
  const server = spawn(process.execPath, argv('serve', '--port', '0'), { env, stdio: ['ignore', 'pipe', 'inherit'] });
  cleanUps.push(() => server.kill() && once(server, 'exit'));
  const { url } = JSON.parse((await once(server.stdout, 'data'))[0]);
  const ask = async (query: string, variables: object): Promise<unknown> => {
    const sent = request(`${url}/graphql`, { method: 'POST', agent, headers: { 'content-type': 'application/json' } });
    const [response] = await once(sent.end(JSON.stringify({ query, variables })), 'response');
    const { data, errors } = (await json(response)) as { data: object; errors?: unknown };
    if (errors) throw new Error(JSON.stringify(errors));
    return Object.values(data)[0];
  };
  return {
    membership: (ids) => ask(MEMBERSHIP, { ids }),
    why: ([a, b]) => ask(WHY, { a, b }),
    wholeWhy: ([a, b]) => ask(WHOLE_WHY, { a, b }),
  };
}

async function bareCypher(catalog: string, env: NodeJS.ProcessEnv): Promise<Questions> {
  const { UNSEEN_NEO4J_URL: url, UNSEEN_NEO4J_USER: user = 'neo4j', UNSEEN_NEO4J_PASSWORD: password } = env;
  const driver = neo4j.driver(url!, password ? neo4j.auth.basic(user, password) : undefined, {
    telemetryDisabled: true,
  });
  const session = driver.session();
  cleanUps.push(() => driver.close());
  const all = await session.run('MATCH (a:Asset {catalog: $catalog}) RETURN a.id, a.nameKey', { catalog });
  const keyOf = new Map(all.records.map((record) => [record.get(0), record.get(1)]));
  const run =
    (cypher: string): Questions['why'] =>
    async (ids) => {
      const { records } = await session.run(cypher, { keys: ids.map((id) => keyOf.get(id)) });
      if (!records[0]?.get(0)) throw new Error('The bare query found nothing.');
    };
  return { membership: run(BARE_MEMBERSHIP), why: run(BARE_WHY), wholeWhy: run(BARE_WHY) };
}

/** The first and last asset of groups of a usual size, and pairs from the largest group. */
async function pairsFrom({ membership }: Questions): Promise<Record<'usual' | 'largest', string[][]>> {
  const ids = Array.from({ length: Math.min(assets, 100_000) }, (_, i) =>
    assetIdAt(Math.floor(i * Math.max(1, assets / 100_000))),
  );
  const { groups } = (await membership(ids)) as { groups: string[] };
  const groupOf = new Map(ids.map((id, i) => [id, groups[i]]));
  const members = [...groupBy(ids, (id) => groupOf.get(id)).values()];
  const usual = members.filter(({ length }) => length >= USUAL_GROUP.fewest && length <= USUAL_GROUP.most);
  const largest = members.reduce((a, b) => (b.length > a.length ? b : a));
  return {
    usual: usual.slice(0, PAIRS).map((group) => [group[0]!, group.at(-1)!]),
    largest: Array.from({ length: BATCHES }, (_, i) => [largest[i]!, largest.at(-1 - i)!]),
  };
}

/** The median of each contender, which take turns so that none has a quieter machine. The first round warms up. */
async function medianMs(contenders: Questions[], question: keyof Questions, inputs: string[][]): Promise<number[]> {
  const times = contenders.map((): number[] => []);
  for (const ids of [...inputs, ...inputs]) {
    for (const [i, contender] of contenders.entries()) {
      const start = performance.now();
      await contender[question](ids);
      times[i]!.push(performance.now() - start);
    }
  }
  return times.map((all) => all.slice(inputs.length).sort((a, b) => a - b)[inputs.length >> 1]!);
}

await withServices(async (services) => {
  try {
    writeLineageTable(table, assets);
    const env = { ...process.env, ...services.env };
    const catalog = join(scratch, `benchmark-${randomUUID()}`);
    const [onNeo4j, embedded] = [await serve(catalog, env), await serve(join(scratch, 'embedded'), EMBEDDED)];
    // The first request for groups waits until they are stored, which the bare query needs too.
    const [pairs] = [await pairsFrom(embedded), await onNeo4j.membership([])];
    const contenders = [await bareCypher(basename(catalog), env), onNeo4j, embedded];
    const batches = Array.from({ length: BATCHES }, (_, batch) =>
      Array.from({ length: BATCH }, (_, i) => assetIdAt((batch + i * 7_919) % assets)),
    );
    console.log(`${formatCount(assets)} assets on ${describeMachine()}, with ${services.description}`);
    printHeading(['Median, ms', 'Bare Cypher', 'GraphQL on Neo4j', 'Ratio', 'GraphQL, embedded', 'Ratio']);
    for (const [name, question, inputs] of [
      [`membership of ${formatCount(BATCH)} IDs`, 'membership', batches],
      ['`why` in a usual group', 'why', pairs.usual],
      ['the same, with its group and summary', 'wholeWhy', pairs.usual],
      ['`why` in the largest group', 'why', pairs.largest],
    ] as const) {
      const [bare, ...ours] = (await medianMs(contenders, question, inputs)) as [number];
      const cells = [bare, ...ours.flatMap((ms) => [ms, ms / bare])].map((figure) => figure.toFixed(1));
      printRow([name, ...cells]);
    }
  } finally {
    for (const cleanUp of cleanUps) await cleanUp();
    rmSync(scratch, { recursive: true, force: true });
  }
});
