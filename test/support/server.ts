import { request as httpRequest } from 'node:http';
import { setTimeout as sleep } from 'node:timers/promises';
import { afterEach } from '@jest/globals';
import { type Catalog, openCatalog } from '../../src/catalog/core/catalog.js';
import { writeRevision } from '../../src/catalog/core/draft.js';
import { type RunningServer, type ServerOptions, startServer } from '../../src/graphql/index.js';
import { scratchPath } from './scratch.js';

const servers: RunningServer[] = [];
const catalogs: Catalog[] = [];
afterEach(async () => {
  for (const server of servers.splice(0)) await server.close();
  for (const catalog of catalogs.splice(0)) await catalog.close();
});

export interface Answer {
  status: number;
  headers: Record<string, any>;
  bytes: Buffer;
  text: string;
  readonly json: any;
}

/** Unlike `fetch`, it sends whatever Host and Origin it is given. */
export function send(url: string, { method = 'GET', headers = {}, body = '' } = {}) {
  return new Promise<Answer>((resolve, reject) => {
    const request = httpRequest(url, { method, headers, agent: false }, async (response) => {
      const bytes = Buffer.concat(await response.toArray());
      const text = bytes.toString();
      resolve({
        status: response.statusCode!,
        headers: response.headers,
        bytes,
        text,
        get json() {
          return JSON.parse(text);
        },
      });
    });
    request.on('error', reject).end(body);
  });
}

export function aClient(url: string, token?: string) {
  const auth = token ? { authorization: `Bearer ${token}` } : {};
  const post = (query: string, variables?: object, headers = {}) =>
    send(`${url}/graphql`, {
      method: 'POST',
      headers: { 'content-type': 'application/json', ...auth, ...headers },
      body: JSON.stringify({ query, variables }),
    });
  return {
    url,
    post,
    get: (path: string, headers = {}) => send(url + path, { headers: { ...auth, ...headers } }),
    /** The answer's data. It throws if there is an error. */
    async ask(query: string, variables?: object) {
      const { data, errors } = (await post(query, variables)).json;
      if (errors) throw new Error(JSON.stringify(errors, null, 1));
      return data;
    },
    /** The code of the answer's first error, if it has one. */
    async refusal(query: string, variables?: object) {
      return (await post(query, variables)).json.errors?.[0].extensions.code;
    },
  };
}

/** A catalog that is closed after the test's servers are. */
export async function aServedCatalog(dir = scratchPath()) {
  const catalog = await openCatalog({ dir });
  catalogs.push(catalog);
  return catalog;
}

/** A server on a free loopback port, with a client that has no token. It is stopped after the test. */
export async function aServer(catalog?: Catalog, options: ServerOptions = {}) {
  const served = catalog ?? (await aServedCatalog());
  const log: any[] = [];
  const logStream = { write: (line: string) => log.push(JSON.parse(line)) };
  const server = await startServer(served, { port: 0, logStream, ...options });
  servers.push(server);
  return { ...aClient(server.url), catalog: served, log, close: server.close };
}

/** Follows a job until it is in this state, or passes this test. It throws if the job finishes otherwise. */
export async function untilJob(
  { ask }: Pick<ReturnType<typeof aClient>, 'ask'>,
  id: string,
  wanted: string | ((job: any) => unknown),
) {
  for (;;) {
    const { job } = await ask(`{ job(id: "${id}") { state finishedAt progress { stage } error { code message } } }`);
    if (typeof wanted === 'string' ? job.state === wanted : wanted(job)) return job;
    if (job.finishedAt) throw new Error(`The job finished as ${JSON.stringify(job)}.`);
    await sleep(100);
  }
}

/** Holds the right to write, so that a job cannot finish, until the function that it gives is called. */
export async function holdCatalog(catalog: Catalog) {
  let writing: Promise<unknown>;
  const release = await new Promise<(result: object) => void>((holding) => {
    writing = writeRevision(catalog, { action: 'hold' }, () => new Promise(holding));
  });
  return () => {
    release({});
    return writing;
  };
}
