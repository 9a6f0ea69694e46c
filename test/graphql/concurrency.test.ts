import { setTimeout as sleep } from 'node:timers/promises';
import { describe, expect, it } from '@jest/globals';
import { listGroups } from '../../src/catalog/grouping/groups.js';
import { ingest } from '../../src/catalog/ingest/ingest.js';
import { aPhoto, asJpeg } from '../support/pictures.js';
import { aFolder } from '../support/scratch.js';
import { aServedCatalog, aServer, untilJob } from '../support/server.js';

const CLIENTS = 32;
const PHOTOS = 12;
const BETWEEN_WRITES_MS = 100;

const READ = `query ($ids: [ID!]!, $one: ID!) {
  revision
  membership(ids: $ids) { groups }
  groups(first: 100) { totalCount nodes { id size } }
  asset(id: $one) { group { id size } }
}`;

describe('32 clients, from before a scan until after it', () => {
  it('get no error, and always the groups of a revision no older than the last that was acknowledged', async () => {
    const files: Record<string, Buffer> = {};
    for (let seed = 0; seed < PHOTOS; seed++) {
      files[`train/x/${seed}.jpg`] = files[`test/x/${seed}.jpg`] = await asJpeg(aPhoto(seed, 160, 120));
    }
    const ids = Object.keys(files).map((path) => `pets/${path}`);
    const catalog = await aServedCatalog();
    await ingest(catalog, aFolder(files), { collection: 'pets' });
    // Speed is not what this tests, and a new Neo4j on a busy machine is slow to plan its first queries.
    const server = await aServer(catalog, { limits: { timeMs: 240_000 } });

    let [acknowledged, isScanning] = [1, true];
    const answers: { least: number; one: string; answer: any }[] = [];
    const read = async (one: string) => {
      const least = acknowledged;
      answers.push({ least, one, answer: await server.ask(READ, { ids, one }) });
    };
    const keepReading = async (one: string) => {
      while (isScanning) await read(one);
      await read(one);
    };
    // The scan joins each picture to its twin, and this joins and parts two others all the while.
    const keepRelinking = async () => {
      for (let turn = 0; isScanning; turn++) {
        const change = turn % 2 === 0 ? 'linksAdd' : 'linksRemove';
        const { done } = await server.ask(`mutation {
          done: ${change}(links: {from: "${ids[0]}", to: "${ids[2]}"}) { revision userErrors { code } }
        }`);
        expect(done.userErrors).toEqual([]);
        acknowledged = Math.max(acknowledged, done.revision);
        // Or the scan would seldom find the catalog free.
        await sleep(BETWEEN_WRITES_MS);
      }
    };
    const scan = async () => {
      const { job } = (await server.ask('mutation { scanStart { job { id } } }')).scanStart;
      await untilJob(server, job.id, 'SUCCEEDED');
      const { result } = (await server.ask(`{ job(id: "${job.id}") { result { revision } } }`)).job;
      acknowledged = Math.max(acknowledged, result.revision);
    };
    await read(ids[0]!);
    await Promise.all([
      ...Array.from({ length: CLIENTS }, (_, client) => keepReading(ids[client % ids.length]!)),
      keepRelinking(),
      scan().finally(() => (isScanning = false)),
    ]);

    // These come from the links and edges themselves, and not from the cache of groups that the server reads.
    const truths = new Map<number, Awaited<ReturnType<typeof listGroups>>>();
    for (const { least, one, answer } of answers) {
      const { revision } = answer;
      if (!truths.has(revision)) truths.set(revision, await listGroups(catalog, { revision }));
      const groups = truths.get(revision)!;
      const groupOf = (id: string) => groups.find(({ assets }) => assets.includes(id))!;
      expect(revision).toBeGreaterThanOrEqual(least);
      expect(answer).toEqual({
        revision,
        membership: { groups: ids.map((id) => groupOf(id).id) },
        groups: { totalCount: groups.length, nodes: groups.map(({ id, size }) => ({ id, size })) },
        asset: { group: { id: groupOf(one).id, size: groupOf(one).size } },
      });
    }
    const counts = [...truths.values()].map((groups) => groups.length);
    expect(counts).toEqual(expect.arrayContaining([2 * PHOTOS, 2 * PHOTOS - 1]));
    expect(Math.min(...counts)).toBeLessThanOrEqual(PHOTOS);
    expect(server.log).toEqual([]);
  });
});
