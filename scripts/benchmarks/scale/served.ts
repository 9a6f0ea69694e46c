import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { Agent, type IncomingMessage, request } from 'node:http';
import { json } from 'node:stream/consumers';
import { UNSEEN } from '../measure.js';

const LONGEST_REQUEST_SECONDS = 3_600;

/** A running `unseen serve`. */
export interface Served {
  /** The value of the query's first field. Throws on any error, a user error included. */
  ask<Value>(query: string, variables?: object): Promise<Value>;
  get(path: string): Promise<IncomingMessage>;
  stop(): Promise<unknown>;
}

export async function serve(catalog: string, env: NodeJS.ProcessEnv, mediaRoot: string): Promise<Served> {
  const [node, main] = UNSEEN as [string, string];
  const flags = ['--port', '0', '--timeout', String(LONGEST_REQUEST_SECONDS), '--media-root', mediaRoot, '--json'];
  const server = spawn(node, [main, 'serve', '--catalog', catalog, ...flags], {
    env,
    stdio: ['ignore', 'pipe', 'inherit'],
  });
  const { url } = JSON.parse((await once(server.stdout, 'data'))[0]);
  // Not fetch, which alone takes as long as a bare query.
  const agent = new Agent({ keepAlive: true });
  const send = async (path: string, body?: string): Promise<IncomingMessage> => {
    const options = { agent, method: body ? 'POST' : 'GET', headers: { 'content-type': 'application/json' } };
    return (await once(request(new URL(path, url), options).end(body), 'response'))[0];
  };
  return {
    async ask<Value>(query: string, variables?: object) {
      const answer = await json(await send('/graphql', JSON.stringify({ query, variables })));
      const { data = {}, errors } = answer as { data?: Record<string, { userErrors?: unknown[] }>; errors?: unknown };
      const [value] = Object.values(data ?? {});
      if (errors || value?.userErrors?.length) throw new Error(`${query} gave ${JSON.stringify(answer)}`);
      return value as Value;
    },
    get: send,
    stop() {
      agent.destroy();
      server.kill();
      return once(server, 'exit');
    },
  };
}
