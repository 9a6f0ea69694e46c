import { execFile } from 'node:child_process';
import { mkdirSync, symlinkSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { promisify } from 'node:util';
import { describe, expect, it } from '@jest/globals';
import { ingest } from '../../src/catalog/ingest/ingest.js';
import { blocksOf, runInShell } from '../support/doc-examples.js';
import { aFile, aFolder } from '../support/scratch.js';
import { aServer, untilJob } from '../support/server.js';

const aTable = () => aFile('visits.csv', blocksOf('docs/graphql.md', 'csv')[0]!);

describe('docs/graphql.md', () => {
  it('has examples that run in order and give what the page says', async () => {
    const { ask, catalog } = await aServer();
    await ingest(catalog, aTable());
    const answers: Record<string, any> = {};
    for (const block of blocksOf('docs/graphql.md', 'graphql'))
      answers[/^\w+ (\w+)/.exec(block)![1]!] = await ask(block);

    const { Provenance, Correct, MakeSplit, Membership, Leaks, HeldOut, Then, Search } = answers;
    expect(Provenance).toMatchObject({
      asset: { identities: [{ key: 'ana' }], group: { size: 3 } },
      why: { sameGroup: true },
    });
    expect(Correct.linksAdd.steps).toHaveLength(1);
    expect(MakeSplit.splitFreeze).toMatchObject({ split: { id: 'main@1' }, userErrors: [] });
    expect(Membership.membership).toMatchObject({ partitions: ['test', 'train', null, 'train'], unknown: ['nobody'] });
    expect(Leaks.audit.leaked.nodes.map(({ id }) => id)).toEqual(['a1-crop', 'b2']);
    expect(HeldOut.whyPlaced).toMatchObject({ partition: 'test', reasons: [{ code: 'pin' }] });
    expect(Then).toMatchObject({ revision: 1, groups: { totalCount: 5 } });
    expect(Search.assets).toMatchObject({ totalCount: 5, pageInfo: { hasNextPage: true } });
  });
});

describe('docs/server.md', () => {
  it('queues the jobs that it shows', async () => {
    const server = await aServer(undefined, { mediaRoots: [dirname(aTable())] });
    const [deliver, jobs] = blocksOf('docs/server.md', 'graphql') as [string, string];
    await untilJob(server, (await server.ask(deliver)).auditStart.job.id, 'SUCCEEDED');
    expect((await server.ask(jobs)).jobs.nodes[0].result.verdict).toBe('LEAKING');
  });

  it('makes and revokes a token', async () => {
    expect(await runInShell(blocksOf('docs/server.md', 'sh')[0]!, aFolder())).toMatch(/^unseen_\S+\n.*Revoked/s);
  });

  it("starts a server from the package's export, and ends by itself", async () => {
    const cwd = aFolder({ 'example.mjs': blocksOf('docs/server.md', 'js')[0]! });
    mkdirSync(join(cwd, 'node_modules'));
    symlinkSync(fileURLToPath(new URL('../..', import.meta.url)), join(cwd, 'node_modules/unseen'), 'junction');
    const { stdout } = await promisify(execFile)(process.execPath, ['example.mjs'], { cwd });
    expect(stdout).toMatch(/^http:\/\/127\.0\.0\.1:\d+\n$/);
  });
});
