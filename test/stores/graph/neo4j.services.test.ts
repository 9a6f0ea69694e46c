import { once } from 'node:events';
import { readFileSync } from 'node:fs';
import { createServer as createHttpServer } from 'node:http';
import { type AddressInfo, connect, createServer, type Server, type Socket } from 'node:net';
import { basename } from 'node:path';
import { afterAll, describe, expect, it } from '@jest/globals';
import neo4j from 'neo4j-driver';
import { viewOf } from '../../../src/catalog/core/view.js';
import { membershipAt } from '../../../src/catalog/grouping/membership.js';
import { PRESET_CLAIMS } from '../../../src/model/claim.js';
import { aCatalog } from '../../support/catalogs.js';
import { aCli } from '../../support/cli.js';
import { aFile, scratchPath } from '../../support/scratch.js';
import { ALL, aLease, aLink, anAsset, aStore, commit, services } from './stores.js';

const { url, user = 'neo4j', password } = services!.neo4j;
const driverFor = (name: string) =>
  neo4j.driver(url, neo4j.auth.basic(name, password ?? ''), { disableLosslessIntegers: true, telemetryDisabled: true });
const driver = driverFor(user);
afterAll(() => driver.close());

async function cypher(query: string, dir: string) {
  const session = driver.session();
  const { records } = await session.run(query, { catalog: basename(dir) });
  await session.close();
  return records.map((record) => record.toObject());
}

const aStoreAt = (more: object, dir = scratchPath()) =>
  aStore(dir, { ...services!, neo4j: { ...services!.neo4j, ...more } });

async function listen(server: Server, port = 0) {
  await once(server.listen(port, '127.0.0.1'), 'listening');
  return (server.address() as AddressInfo).port;
}

/** Stands between the store and Neo4j, so that a test can take the server away from one store only. */
function aRelay() {
  const sockets: Socket[] = [];
  const { hostname, port } = new URL(url);
  const server = createServer((client) => {
    const upstream = connect(Number(port || 7687), hostname);
    for (const socket of [client, upstream]) sockets.push(socket.on('error', () => {}).setNoDelay());
    client.pipe(upstream).pipe(client);
  });
  const cut = () => {
    for (const socket of sockets.splice(0)) socket.destroy();
  };
  const stop = async () => {
    cut();
    await once(server.close(), 'close');
  };
  return { server, cut, stop };
}

describe('The Neo4j store', () => {
  it('says that the server is down, and carries on when it is back', async () => {
    const relay = aRelay();
    const port = await listen(relay.server);
    const store = await aStoreAt({ url: `bolt://127.0.0.1:${port}` });
    await commit(store, { newAssets: [anAsset(0)] });

    await relay.stop();
    const down = { code: 'STORE_UNAVAILABLE', message: expect.stringContaining(`127.0.0.1:${port}`) };
    await expect(store.getHead()).rejects.toMatchObject(down);
    await expect(store.write(aLease(), 2, {})).rejects.toMatchObject(down);
    await expect(aStoreAt({ url: `bolt://127.0.0.1:${port}` })).rejects.toMatchObject(down);

    await listen(relay.server, port);
    await commit(store, { newAssets: [anAsset(1)] });
    relay.cut();
    expect(await store.listAssets(2, {}, ALL)).toEqual([anAsset(0), anAsset(1)]);
    await relay.stop();
  });

  it.each(['localhost:7687', 'http://localhost:7474', 'bolt://neo4j:secret@localhost'])(
    'refuses the URL %s without repeating it',
    async (wrong) => {
      const error = await aStoreAt({ url: wrong }).catch((thrown) => thrown);
      expect(error).toMatchObject({ code: 'INVALID_SERVICE_URL' });
      expect(error.message).not.toContain('secret');
    },
  );

  it.each([
    ['speaks HTTP', () => createHttpServer()],
    ['never answers', () => createServer()],
  ])('gives up on a port that %s', async (_, create) => {
    const sockets: Socket[] = [];
    const server = create().on('connection', (socket) => sockets.push(socket));
    const port = await listen(server);
    await expect(aStoreAt({ url: `bolt://127.0.0.1:${port}` })).rejects.toMatchObject({ code: 'STORE_UNAVAILABLE' });
    // The driver never closes a connection whose handshake is unanswered.
    for (const socket of sockets) socket.destroy();
    server.close();
  });

  it('reports a refused login exactly when the server refuses it', async () => {
    // An unknown user, since wrong passwords would lock the real one out of the other tests.
    const stranger = driverFor('stranger');
    const expected = await stranger.getServerInfo().then(
      () => 'opened',
      () => 'STORE_ACCESS_DENIED',
    );
    await stranger.close();
    expect(
      await aStoreAt({ user: 'stranger', password: 'wrong' }).then(
        () => 'opened',
        ({ code }) => code,
      ),
    ).toBe(expected);
  });

  it('refuses a catalog of a newer format', async () => {
    const dir = scratchPath();
    await aStore(dir);
    await cypher('MATCH (c:Catalog {name: $catalog}) SET c.formatVersion = 2', dir);
    await expect(aStore(dir)).rejects.toMatchObject({ code: 'NEWER_FORMAT' });
  });

  it('adds the indexes that a database of an earlier release lacks', async () => {
    const dir = scratchPath();
    await aStore(dir);
    await cypher('MATCH (database:Unseen) REMOVE database.indexesVersion', dir);

    await aStore(dir);

    // The index itself stays, since other tests use this database meanwhile.
    expect(await cypher('MATCH (database:Unseen) RETURN database.indexesVersion AS version', dir)).toEqual([
      { version: 2 },
    ]);
  });

  it('shows the published properties again after an undo', async () => {
    const [dir, lease] = [scratchPath(), aLease()];
    const store = await aStore(dir);
    await commit(store, { newAssets: [anAsset(0, { license: 'old' }), anAsset(1)], newLinks: [aLink(0, 1)] });
    await commit(store, { changedAssets: [anAsset(0, { labels: ['cat'] })] });
    await store.acquireLease(lease);
    await store.write(lease, 3, { changedAssets: [anAsset(0, { license: 'draft' })], retiredLinks: [aLink(0, 1)] });
    await store.undoUnpublished(lease);
    const query =
      'MATCH (a:Asset {catalog: $catalog})-[r:DERIVED_FROM]->() RETURN [a.labels, a.license, r.retired] AS row';
    expect(await cypher(query, dir)).toEqual([{ row: [['cat'], null, null] }]);
  });

  it('answers the Cypher in the docs', async () => {
    const unseen = aCli();
    const table = [
      'id,identity,derived_from,operation,split',
      'a,ann,,,train',
      'b,ann,,,test',
      'c,bob,,,test',
      'crop,,a,crop,train',
      'thumb,,crop,resize,train',
    ];
    expect((await unseen('ingest', aFile('scans.csv', table.join('\n')))).status).toBe(0);
    const catalog = await aCatalog(unseen.catalog);
    await membershipAt(await viewOf(catalog), PRESET_CLAIMS.at(-1)!);

    const page = readFileSync(new URL('../../../docs/deployments.md', import.meta.url), 'utf8');
    const answers = [];
    for (const [, query] of page.matchAll(/```cypher\n(.*?)```/gs)) answers.push(await cypher(query!, unseen.catalog));

    expect(answers).toEqual([
      [
        { identity: 'ann', assets: 2 },
        { identity: 'bob', assets: 1 },
      ],
      [
        { ancestor: 'crop', operations: ['resize'] },
        { ancestor: 'a', operations: ['resize', 'crop'] },
      ],
      [{ split: 'scans', size: 4, partitions: ['test', 'train'] }],
      [],
    ]);
    await expect(viewOf(catalog)).rejects.toMatchObject({ code: 'NO_CATALOG' });
  });
});
