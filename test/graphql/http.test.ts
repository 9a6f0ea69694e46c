import { describe, expect, it } from '@jest/globals';
import { getIntrospectionQuery } from 'graphql';
import { auditServer } from 'graphql-http';
import { startServer } from '../../src/graphql/index.js';
import { aFolder } from '../support/scratch.js';
import { aServer, send } from '../support/server.js';
import { aClinic } from './clinic.js';

const codeOf = ({ status, json }) => [status, json.errors[0].extensions.code];
const DEFINE = 'mutation { claimDefine(claim: {name: "x"}) { revision } }';

describe('GraphQL over HTTP', () => {
  it("passes every required check of graphql-http's audit", async () => {
    const { url } = await aServer();
    const required = (await auditServer({ url: `${url}/graphql` })).filter(({ name }) => name.startsWith('MUST'));
    expect(required.length).toBeGreaterThan(10);
    expect(required.filter(({ status }) => status !== 'ok').map(({ name }) => name)).toEqual([]);
  });

  it('answers introspection, and says what is wrong with a bad request', async () => {
    const { ask, post, url } = await aServer();
    expect((await ask(getIntrospectionQuery())).__schema.directives.map(({ name }) => name)).toContain('at');
    expect(codeOf(await post('{ nothing }'))).toEqual([400, 'GRAPHQL_VALIDATION_FAILED']);
    expect(codeOf(await post('{'))).toEqual([400, 'GRAPHQL_PARSE_FAILED']);
    const wrongType = await post('query ($n: Int!) { assets(first: $n) { totalCount } }', { n: 'many' });
    expect(codeOf(wrongType)).toEqual([400, 'BAD_USER_INPUT']);
    expect(wrongType.json.errors[0].message).toContain('"many"');
    const headers = { 'content-type': 'application/json' };
    expect(codeOf(await send(`${url}/graphql`, { method: 'POST', headers, body: '{' }))).toEqual([400, 'BAD_REQUEST']);
  });

  it('keeps the cause of a fault in the log, under the ID that the client gets', async () => {
    const { post, catalog, log } = await aClinic();
    for (const read of ['listAssets', 'getHead']) {
      const sound = catalog.graph[read];
      catalog.graph[read] = () => Promise.reject(new Error('at /srv/private/file.ts'));
      const { text, json, headers } = await post('{ assets { totalCount } }');
      catalog.graph[read] = sound;
      expect(json.errors[0].extensions.code).toBe('INTERNAL_ERROR');
      expect(text).not.toMatch(/private|stack/);
      expect(log.at(-1)).toMatchObject({ reqId: headers['x-request-id'], err: { message: 'at /srv/private/file.ts' } });
    }
  });
});

describe('other websites', () => {
  it('cannot reach the server under a name of their own', async () => {
    const { post, get, url } = await aServer();
    const { port } = new URL(url);
    for (const host of [
      'other.example',
      `localhost.other.example:${port}`,
      '127.0.0.1.other.example',
      'localhost@other.example',
    ]) {
      expect(codeOf(await post('{ revision }', {}, { host }))).toEqual([403, 'FORBIDDEN_HOST']);
    }
    expect((await get('/', { host: 'other.example' })).status).toBe(403);
    for (const host of [`localhost:${port}`, `[::1]:${port}`])
      expect((await post('{ revision }', {}, { host })).status).toBe(200);
  });

  it('can neither read nor change anything', async () => {
    const { post, get, ask, url } = await aServer();
    for (const origin of ['https://other.example', 'null', 'http://127.0.0.1:1', `${url}.other.example`]) {
      const answer = await post(DEFINE, {}, { origin });
      expect(codeOf(answer)).toEqual([403, 'FORBIDDEN_ORIGIN']);
      expect(answer.headers['access-control-allow-origin']).toBeUndefined();
    }
    expect(codeOf(await get('/preview?asset=a', { 'sec-fetch-site': 'cross-site' }))).toEqual([
      403,
      'FORBIDDEN_ORIGIN',
    ]);
    // What a form or a link can send, from a browser too old to say where it comes from.
    expect((await post(DEFINE, {}, { 'content-type': 'text/plain' })).status).toBe(400);
    expect((await get(`/graphql?query=${encodeURIComponent(DEFINE)}`)).status).toBe(400);
    expect(await ask('{ revision }')).toEqual({ revision: 0 });
    expect(
      (await post(DEFINE, {}, { origin: url, 'sec-fetch-site': 'same-origin' })).json.data.claimDefine.revision,
    ).toBe(1);
  });
});

describe('limits', () => {
  it('refuses a large body, a large page, a large batch and a long query', async () => {
    const { post } = await aServer(undefined, { limits: { bodyBytes: 2_000, batchSize: 3, tokens: 100 } });
    expect(codeOf(await post('{ revision }', { padding: 'x'.repeat(2_000) }))).toEqual([413, 'BODY_TOO_LARGE']);
    for (const first of [1_001, -1]) {
      expect(codeOf(await post(`{ assets(first: ${first}) { totalCount } }`))).toEqual([400, 'INVALID_PAGE_SIZE']);
    }
    expect(codeOf(await post('{ membership(ids: [1, 2, 3, 4]) { groups } }'))).toEqual([400, 'BATCH_TOO_LARGE']);
    expect((await post(`{ ${'revision '.repeat(100)} }`)).json.errors[0].message).toContain('100 tokens');
  });

  it('refuses a deep or costly query before it reads anything, also through fragments', async () => {
    const { post, catalog } = await aClinic();
    catalog.graph.getHead = () => Promise.reject(new Error('Nothing may be read.'));
    const nested = (levels: number) =>
      Array.from({ length: levels }, (_, i) => `fragment f${i} on Asset { versions { asset { ...f${i + 1} } } }`);
    const deep = await post(`{ asset(id: "a") { ...f0 } } ${nested(7).join(' ')} fragment f7 on Asset { id }`);
    expect(codeOf(deep)).toEqual([400, 'TOO_DEEP']);
    expect(deep.json.errors[0].message).toBe("The query's depth is 16, and the limit is 15.");
    const costly = 'query ($n: Int!) { groups(first: $n) { nodes { assets(first: $n) { nodes { id } } } } }';
    expect(codeOf(await post(costly, { n: 1_000 }))).toEqual([400, 'TOO_COSTLY']);
    const audits = Array.from({ length: 30 }, (_, i) => `a${i}: audit(split: "clinic") { verdict }`);
    expect(codeOf(await post(`{ ${audits.join(' ')} }`))).toEqual([400, 'TOO_COSTLY']);
    const doubling = Array.from({ length: 40 }, (_, i) => `fragment f${i} on Query { ...f${i + 1} ...f${i + 1} }`);
    expect((await post(`{ ...f0 } ${doubling.join(' ')} fragment f40 on Query { revision }`)).status).toBe(400);
  });

  it('gives up on a query whose time is up, but never on a mutation', async () => {
    const { post, ask, catalog } = await aClinic(8, { limits: { timeMs: 1_000 } });
    const { getDocuments } = catalog.graph;
    let release = () => {};
    const held = new Promise<void>((resolve) => (release = resolve));
    catalog.graph.getDocuments = (...args) => held.then(() => getDocuments.apply(catalog.graph, args)) as any;
    const mutation = ask(DEFINE);
    for (const _ of ['once', 'and well after the mutation began']) {
      expect(codeOf(await post('{ split(name: "clinic") { id } }'))).toEqual([504, 'TIMED_OUT']);
    }
    release();
    expect((await mutation).claimDefine.revision).toBe(3);
  });
});

describe('the web app', () => {
  it('is served with a strict policy, and for each of its own routes', async () => {
    const root = aFolder({ 'web/index.html': '<p>app', 'web/assets/app.js': '1', 'beside.txt': 'private' });
    const { get } = await aServer(undefined, { webDir: `${root}/web` });
    for (const path of ['/', '/groups/g12?claim=files', '/assets/cats%2Fa.jpg', '/assets']) {
      const page = await get(path, { accept: 'text/html' });
      expect([page.status, page.text]).toEqual([200, '<p>app']);
      expect(page.headers['content-security-policy']).toMatch(/^default-src 'self';.*frame-ancestors 'none'/);
    }
    expect((await get('/assets/app.js')).headers['content-type']).toContain('javascript');
    for (const path of ['/assets/gone.js', '/..%2fbeside.txt'])
      expect(codeOf(await get(path))).toEqual([404, 'NOT_FOUND']);
  });
});

describe('operations', () => {
  it('tells its health, counts requests and errors, and logs each request without its content', async () => {
    const { get, post, log } = await aClinic(8, { logLevel: 'info', reviewer: 'ana' });
    expect((await get('/healthz')).json).toEqual({ status: 'ok' });
    expect((await get('/readyz')).json).toEqual({ status: 'ready' });
    await post('query Trace { lineage(id: "a-private-name") { truncated } }');
    const { text } = await get('/metrics');
    expect(text).toContain('unseen_http_request_duration_seconds_count{route="/graphql",status="200"} 1');
    expect(text).toContain('unseen_errors_total{code="UNKNOWN_ASSET"} 1');
    expect(text).toMatch(/^unseen_revision 2$/m);
    expect(text).toMatch(/^unseen_jobs_unfinished 0$/m);
    expect(log).toContainEqual(
      expect.objectContaining({ route: '/graphql', status: 200, operation: 'Trace', by: 'ana' }),
    );
    expect(JSON.stringify(log)).not.toContain('a-private-name');
  });

  it('answers the request that is under way before it stops', async () => {
    const { url, catalog, close } = await aClinic();
    const { listAssets } = catalog.graph;
    let closing: Promise<void> | undefined;
    catalog.graph.listAssets = async (...args) => {
      closing = close();
      await new Promise((resolve) => setTimeout(resolve, 50));
      return listAssets.apply(catalog.graph, args);
    };
    // Over a connection that is kept alive, as browsers and most clients keep it.
    const request = { method: 'POST', headers: { 'content-type': 'application/json' } };
    const answer = await fetch(`${url}/graphql`, { ...request, body: '{"query": "{ assets { totalCount } }"}' });
    expect((await answer.json()).data.assets.totalCount).toBe(24);
    expect(answer.headers.get('connection')).toBe('close');
    await closing;
    await expect(send(`${url}/healthz`)).rejects.toThrow('ECONNREFUSED');
  });

  it('names a port that is taken', async () => {
    const { url, catalog } = await aServer();
    await expect(startServer(catalog, { port: Number(new URL(url).port) })).rejects.toMatchObject({
      code: 'CANNOT_LISTEN',
    });
  });
});
