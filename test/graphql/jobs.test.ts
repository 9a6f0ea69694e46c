import { describe, expect, it } from '@jest/globals';
import { addJob } from '../../src/catalog/jobs/add-job.js';
import { changeJob } from '../../src/catalog/jobs/jobs.js';
import { aPhoto, asJpeg } from '../support/pictures.js';
import { aFolder } from '../support/scratch.js';
import { aServedCatalog, aServer, holdCatalog, untilJob } from '../support/server.js';

const TABLE = { 'rows.csv': 'id,who,split\na,1,train\nb,1,test\n' };
const INGEST =
  'mutation { ingestStart(path: "rows.csv", options: {map: [{field: "identity", column: "who"}]}) { job { id state } } }';

describe('jobs', () => {
  it('ingest, scan, audit and split in the order they were asked for', async () => {
    const photos = await Promise.all([1, 2, 3].map((seed) => asJpeg(aPhoto(seed, 96, 72))));
    const root = aFolder({
      'pets/train/cat/a.jpg': photos[0]!,
      'pets/train/cat/b.jpg': photos[1]!,
      'pets/test/cat/a.jpg': photos[0]!,
      'pets/test/cat/c.jpg': photos[2]!,
    });
    const server = await aServer(undefined, { mediaRoots: [root] });
    const { last } = await server.ask(`mutation {
      ingestStart(path: "pets") { revision }
      scanStart { revision }
      missing: auditStart(split: "dogs") { revision }
      auditStart(split: "pets") { revision }
      last: splitStart(name: "v", options: {ratios: [{partition: "train", share: 5}, {partition: "test", share: 5}]}) { job { id } }
    }`);
    await untilJob(server, last.job.id, 'SUCCEEDED');
    const { jobs } = await server.ask(
      '{ jobs { nodes { kind state result { summary verdict split } error { code } } } }',
    );
    expect(jobs.nodes.reverse()).toMatchObject([
      { kind: 'INGEST', result: { summary: 'Ingested 4 assets into "pets": 4 new.' } },
      { kind: 'SCAN', result: { summary: 'Scanned 4 assets: 1 IDENTICAL.' } },
      { kind: 'AUDIT', state: 'FAILED', error: { code: 'UNKNOWN_SPLIT' } },
      { kind: 'AUDIT', result: { verdict: 'LEAKING', split: 'pets@1' } },
      { kind: 'SPLIT', result: { summary: 'Made v@1: 2 in train and 2 in test.' } },
    ]);
  });

  it('report progress and can be cancelled while another writer holds the catalog, and make no revision', async () => {
    const server = await aServer(undefined, { mediaRoots: [aFolder(TABLE)] });
    const release = await holdCatalog(server.catalog);
    const [running, queued] = [(await server.ask(INGEST)).ingestStart.job, (await server.ask(INGEST)).ingestStart.job];
    const { progress } = await untilJob(server, running.id, (job) => job.progress);
    expect(progress.stage).toEqual(expect.any(String));

    const cancel = async ({ id }) =>
      (await server.ask(`mutation { jobCancel(id: "${id}") { job { state } userErrors { code } } }`)).jobCancel;
    expect((await cancel(queued)).job.state).toBe('CANCELLED');
    await cancel(running);
    await untilJob(server, running.id, 'CANCELLED');
    expect((await cancel(running)).userErrors).toEqual([{ code: 'JOB_FINISHED' }]);
    await release();
    expect(await server.ask('{ revision }')).toEqual({ revision: 0 });
  });

  it('are finished by the next server when theirs is stopped', async () => {
    const options = { mediaRoots: [aFolder(TABLE)] };
    const first = await aServer(undefined, options);
    const release = await holdCatalog(first.catalog);
    const { id } = (await first.ask(INGEST)).ingestStart.job;
    await untilJob(first, id, 'RUNNING');
    await first.close();
    await release();

    const second = await aServer(first.catalog, options);
    await untilJob(second, id, 'SUCCEEDED');
    expect((await second.ask('{ why(a: "a", b: "b") { sameGroup } }')).why.sameGroup).toBe(true);
  });

  it('are taken over when their server has died, and fail once that has happened three times', async () => {
    const catalog = await aServedCatalog();
    const abandoned = async (crashes: number) => {
      const { id } = await addJob(catalog, ['scanJob'], 'a test');
      await changeJob(catalog, id, () => ({ state: 'RUNNING', runner: 'a server that was killed', crashes }));
      return id;
    };
    const [hopeless, unlucky] = [await abandoned(2), await abandoned(0)];
    const server = await aServer(catalog, { jobTakeoverMs: 100 });
    expect((await untilJob(server, hopeless, 'FAILED')).error.code).toBe('WORKER_DIED');
    await untilJob(server, unlucky, 'SUCCEEDED');
  });
});

describe('replicas', () => {
  it('run a job once between them, and then give the same answers', async () => {
    const options = { mediaRoots: [aFolder(TABLE)], logLevel: 'info' as const };
    const one = await aServer(undefined, options);
    const other = await aServer(await aServedCatalog(one.catalog.dir), options);
    const { id } = (await one.ask(INGEST)).ingestStart.job;
    await untilJob(other, id, 'SUCCEEDED');

    const query = '{ revision groups { nodes { id size } pageInfo { endCursor } } audit(split: "rows") { verdict } }';
    const before = await other.ask(query);
    expect(await one.ask(query)).toEqual(before);
    await one.ask('mutation { linksRemove(links: [{from: "b", to: "identity:1"}]) { revision } }');
    const after = await other.ask(query);
    expect([before.groups.nodes.length, after.groups.nodes.length]).toEqual([1, 2]);
    expect(await one.ask(query)).toEqual(after);
    await Promise.all([one.close(), other.close()]);
    expect([...one.log, ...other.log].filter(({ job }) => job === id)).toHaveLength(1);
  });
});
