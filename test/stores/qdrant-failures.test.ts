import { describe, expect, it } from '@jest/globals';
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
      url: expect.stringMatching(/^\/qdrant\/collections\/unseen_my-catalog_plane_\w+\/points.*wait=true/),
      key: 'test-key',
    };
    expect(requests.slice(1)).toEqual([sent, sent]);
  });

  it.each([
    [200, { result: { status: 'wait_timeout' } }, 'did not finish a write'],
    [403, {}, 'refused the API key'],
    [500, { status: { error: 'No space left on device' } }, 'answered 500: No space left on device'],
  ])('explains the answer %i %j', async (status, body, message) => {
    const index = await openQdrantIndex('catalog', await aServerThatAnswers(status, body));

    await expect(index.put(SPACE, ENTRIES)).rejects.toMatchObject({
      code: 'STORE_UNAVAILABLE',
      message: expect.stringContaining(message),
    });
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
