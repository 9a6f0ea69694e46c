import { text } from 'node:stream/consumers';
import { describe, expect, it } from '@jest/globals';
import { servicesFromEnvironment } from '../../src/stores/open-stores.js';
import { openQdrantIndex } from '../../src/stores/qdrant/qdrant-index.js';
import { aServer } from '../support/http-server.js';

const SPACE = { name: 'plane', dimensions: 2 };
const ENTRIES = [{ key: 'a', vector: Float32Array.of(1, 0) }];

/** Gives its version at the root, and one answer to all else: what a real server does only when it is in trouble. */
async function aServerThatAnswers(status: number, body: object, version: string | undefined = '1.19.0') {
  const requests: { url?: string; key?: unknown }[] = [];
  const url = await aServer((request, response) => {
    requests.push({ url: request.url, key: request.headers['api-key'] });
    const isRoot = request.url!.endsWith('/');
    response.writeHead(isRoot ? 200 : status, { 'content-type': 'application/json' });
    response.end(JSON.stringify(isRoot ? { version } : body));
  });
  return { url, requests };
}

describe('the Qdrant adapter', () => {
  it("keeps the URL's path, sends the key, and waits for writes", async () => {
    const { url, requests } = await aServerThatAnswers(200, { result: { status: 'completed' } });
    const index = await openQdrantIndex('/data/my catalog', { url: `${url}/qdrant/`, apiKey: 'test-key' });
    await index.put(SPACE, ENTRIES);
    await index.remove(SPACE, ['a']);

    const sent = {
      url: expect.stringMatching(/^\/qdrant\/collections\/unseen_my-catalog_\w+_plane_\w+\/points.*wait=true/),
      key: 'test-key',
    };
    expect(requests.slice(1)).toEqual([sent, sent]);
  });

  it.each([
    [200, { result: { status: 'wait_timeout' } }, 'did not finish a write'],
    [403, {}, 'refused the API key'],
    [404, { message: 'no route to the service' }, 'answered 404'],
    [500, { status: { error: 'No space left on device' } }, 'answered 500: No space left on device'],
  ])('explains the answer %i %j', async (status, body, message) => {
    const index = await openQdrantIndex('catalog', await aServerThatAnswers(status, body));

    await expect(index.put(SPACE, ENTRIES)).rejects.toMatchObject({
      code: 'STORE_UNAVAILABLE',
      message: expect.stringContaining(message),
    });
  });

  it('waits out a rate limit and a node that is recovering', async () => {
    const answers = [429, 503];
    const url = await aServer((request, response) => {
      const status = request.url === '/' ? 200 : (answers.shift() ?? 200);
      response.writeHead(status, { 'content-type': 'application/json', 'retry-after': '0' });
      response.end(JSON.stringify({ version: '1.19.0', result: { count: 7 } }));
    });

    expect(await (await openQdrantIndex('catalog', { url })).count(SPACE)).toBe(7);
  });

  it("keeps each batch of queries small enough for a server's time limit", async () => {
    const sizes: number[] = [];
    const url = await aServer(async (request, response) => {
      const { searches = [] } = JSON.parse((await text(request)) || '{}');
      sizes.push(searches.length);
      response.writeHead(200, { 'content-type': 'application/json' });
      response.end(JSON.stringify({ version: '1.19.0', result: searches.map(() => ({ points: [] })) }));
    });
    const index = await openQdrantIndex('catalog', { url });

    expect(await index.search(SPACE, Array(1_200).fill(Float32Array.of(1, 0)), { limit: 1 })).toHaveLength(1_200);
    expect(sizes).toEqual([0, 500, 500, 200]);
  });

  it('shapes collections as the environment says, and reads and writes through a majority of replicas', async () => {
    const requests: { url: string; body: any }[] = [];
    const url = await aServer(async (request, response) => {
      requests.push({ url: request.url!, body: JSON.parse((await text(request)) || '{}') });
      const isMissing = requests.length === 2;
      response.writeHead(isMissing ? 404 : 200, { 'content-type': 'application/json' });
      const result = request.method === 'POST' ? [] : { status: 'completed' };
      const error = "Not found: Collection `plane` doesn't exist!";
      response.end(JSON.stringify(isMissing ? { status: { error } } : { version: '1.19.0', result }));
    });
    const env = { UNSEEN_NEO4J_URL: 'unused', UNSEEN_QDRANT_URL: url, UNSEEN_QDRANT_SHARDS: '6' };
    const index = await openQdrantIndex(
      'catalog',
      servicesFromEnvironment({ ...env, UNSEEN_QDRANT_REPLICAS: '3' })!.qdrant,
    );

    await index.put(SPACE, ENTRIES);
    await index.has(SPACE, ['a']);
    await index.search(SPACE, [Float32Array.of(1, 0)], { limit: 1 });

    const [, , created, written, ...reads] = requests;
    expect(created!.body).toMatchObject({ shard_number: 6, replication_factor: 3, write_consistency_factor: 2 });
    expect(written!.url).toContain('ordering=medium');
    expect(reads.map((read) => read.url.split('?')[1])).toEqual(['consistency=majority', 'consistency=majority']);
    expect(() => servicesFromEnvironment({ ...env, UNSEEN_QDRANT_REPLICAS: 'two' })).toThrow('UNSEEN_QDRANT_REPLICAS');
  });

  it('refuses an old server, one that hangs up, and a URL of another kind', async () => {
    await expect(openQdrantIndex('catalog', await aServerThatAnswers(200, {}, '1.7.4'))).rejects.toThrow(
      'is version 1.7.4',
    );
    await expect(openQdrantIndex('catalog', { url: await aServer((request) => request.destroy()) })).rejects.toThrow(
      'did not answer',
    );
    await expect(openQdrantIndex('catalog', { url: 'qdrant' })).rejects.toMatchObject({ code: 'INVALID_SERVICE_URL' });
  });
});
