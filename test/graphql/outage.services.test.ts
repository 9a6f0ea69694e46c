import { once } from 'node:events';
import { type AddressInfo, connect, createServer, type Socket } from 'node:net';
import { describe, expect, it } from '@jest/globals';
import { openCatalog } from '../../src/catalog/core/catalog.js';
import { putAssets } from '../../src/catalog/ingest/put-assets.js';
import { startServer } from '../../src/graphql/index.js';
import { servicesFromEnvironment } from '../../src/stores/open-stores.js';
import { scratchPath } from '../support/scratch.js';
import { aClient } from '../support/server.js';
import { clinicAssets } from './clinic.js';

/** Stands between the server and one of the test's services, so that only this test loses it. */
async function aRelay(target: string, defaultPort: number) {
  const { hostname, port } = new URL(target);
  const sockets = new Set<Socket>();
  const relay = createServer((near) => {
    const far = connect(Number(port || defaultPort), hostname);
    for (const socket of [near, far]) sockets.add(socket.on('error', () => {}));
    near.pipe(far).pipe(near);
  });
  await once(relay.listen(0, '127.0.0.1'), 'listening');
  const own = (relay.address() as AddressInfo).port;
  return {
    address: `127.0.0.1:${own}`,
    up: () => once(relay.listen(own, '127.0.0.1'), 'listening'),
    down() {
      relay.close();
      for (const socket of sockets) socket.destroy();
    },
  };
}

describe('a service that goes down', () => {
  it('is named in errors, fails readiness but not health, and is used again once it is back', async () => {
    const real = servicesFromEnvironment(process.env)!;
    const relays = { Neo4j: await aRelay(real.neo4j.url, 7687), Qdrant: await aRelay(real.qdrant.url, 6333) };
    const services = {
      neo4j: { ...real.neo4j, url: `bolt://${relays.Neo4j.address}` },
      qdrant: { ...real.qdrant, url: `http://${relays.Qdrant.address}` },
    };
    const catalog = await openCatalog({ dir: scratchPath(), services });
    await putAssets(catalog, 'clinic', clinicAssets(1));
    const server = await startServer(catalog, { port: 0, logLevel: 'silent' });
    try {
      const { ask, post, get } = aClient(server.url);
      const embeddings = '[{id: "p0-0", vector: [1, 0]}, {id: "p0-1", vector: [1, 1]}]';
      await ask(`mutation { embeddingsPut(space: "s", embeddings: ${embeddings}) { revision } }`);
      const query = '{ asset(id: "p0-0") { similar { asset { id } } } }';
      const expected = { asset: { similar: [{ asset: { id: 'p0-1' } }] } };
      expect(await ask(query)).toEqual(expected);

      for (const [name, relay] of Object.entries(relays)) {
        relay.down();
        const [answer, ready, health] = await Promise.all([post(query), get('/readyz'), get('/healthz')]);
        expect(answer.json.errors[0]).toMatchObject({
          message: expect.stringContaining(name),
          extensions: { code: 'STORE_UNAVAILABLE' },
        });
        expect([ready.status, health.status]).toEqual([503, 200]);
        await relay.up();
        expect(await ask(query)).toEqual(expected);
        expect((await get('/readyz')).status).toBe(200);
      }
    } finally {
      await server.close();
      await catalog.close();
      for (const relay of Object.values(relays)) relay.down();
    }
  });
});
