import { type ChildProcess, spawn } from 'node:child_process';
import { once } from 'node:events';
import { afterEach, describe, expect, it } from '@jest/globals';
import { aCli, CLI_PATH } from '../support/cli.js';
import { aFile } from '../support/scratch.js';
import { aClient } from '../support/server.js';

const started: ChildProcess[] = [];
afterEach(() => {
  for (const server of started.splice(0)) server.kill('SIGKILL');
});

async function serve(catalog: string, ...args: string[]) {
  // As a user has it: Jest's own value would hide Apollo's stack traces anyway.
  const { NODE_ENV, ...env } = process.env;
  const argv = [CLI_PATH, 'serve', '--port', '0', '--json', '--catalog', catalog, ...args];
  const server = spawn(process.execPath, argv, { env, stdio: ['ignore', 'pipe', 'inherit'] });
  started.push(server);
  const [line] = await once(server.stdout!, 'data');
  return { server, url: JSON.parse(line).url };
}

describe('unseen serve', () => {
  it('listens on loopback, shows no stack trace, and stops cleanly when told to', async () => {
    const unseen = aCli();
    await unseen('ingest', aFile('rows.csv', 'id\na\n'));
    const { server, url } = await serve(unseen.catalog, '--reviewer', 'ana', '--timeout', '7');
    expect(url).toMatch(/^http:\/\/127\.0\.0\.1:\d+$/);
    const { ask, post } = aClient(url);
    expect(await ask('{ viewer { name } limits { timeMs } assets { totalCount } }')).toEqual({
      viewer: { name: 'ana' },
      limits: { timeMs: 7_000 },
      assets: { totalCount: 1 },
    });
    for (const query of ['{ nothing }', '{ lineage(id: "b") { truncated } }']) {
      expect((await post(query)).text).toMatch(/^(?!.*(stacktrace|\.js))/);
    }
    server.kill('SIGTERM');
    expect(await once(server, 'exit')).toEqual([0, null]);
  });

  it('refuses to listen beyond loopback without a token', async () => {
    const { status, json } = await aCli()('serve', '--host', '0.0.0.0', '--port', '0', '--json');
    expect([status, json.error.code]).toEqual([2, 'TOKEN_REQUIRED']);
  });
});

describe('unseen token', () => {
  it('prints a token once, which the server then demands', async () => {
    const unseen = aCli();
    const token = (await unseen('token', 'add', 'ana', '--role', 'reviewer')).stdout.trim();
    expect((await unseen('token', 'add', 'ana', '--json')).json.error.code).toBe('TOKEN_EXISTS');
    const { url } = await serve(unseen.catalog);
    expect(await aClient(url).refusal('{ revision }')).toBe('UNAUTHENTICATED');
    expect((await aClient(url, token).ask('{ viewer { name role } }')).viewer).toEqual({
      name: 'ana',
      role: 'REVIEWER',
    });

    await unseen('token', 'revoke', 'ana');
    const times = { createdAt: expect.any(String), revokedAt: expect.any(String) };
    expect((await unseen('token', 'list', '--json')).lines).toEqual([{ name: 'ana', role: 'reviewer', ...times }]);
  });
});
