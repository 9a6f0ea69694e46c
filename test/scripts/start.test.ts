import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { fileURLToPath } from 'node:url';
import { describe, expect, it } from '@jest/globals';
import { aFolder, scratchPath } from '../support/scratch.js';

/** Runs the script behind `npm start` until it serves or ends, and gives what it printed and one answer of its API. */
async function start(args, env = {}) {
  const script = fileURLToPath(new URL('../../scripts/start.mjs', import.meta.url));
  const child = spawn(process.execPath, [script, ...args, '--port', '0'], { env: { ...process.env, ...env } });
  const ended = once(child, 'close');
  let printed = '';
  const serving = new Promise((resolve) => {
    for (const stream of [child.stdout, child.stderr]) {
      stream.on('data', (text) => {
        printed += text;
        const [url] = /http:\/\/127\.0\.0\.1:\d+(?=\D)/.exec(printed) ?? [];
        if (url) resolve(url);
      });
    }
  });
  try {
    const url = await Promise.race([serving, ended]);
    if (typeof url !== 'string') return { printed, status: child.exitCode };
    const body = JSON.stringify({ query: '{ assets { totalCount } }' });
    const response = await fetch(`${url}/graphql`, {
      method: 'POST',
      headers: { 'content-type': 'application/json' },
      body,
    });
    return { printed, assets: (await response.json()).data.assets.totalCount };
  } finally {
    child.kill();
    await ended;
  }
}

describe('npm start', () => {
  it('finds the leaks planted in the demo, and serves it', async () => {
    const { printed, assets } = await start(['--catalog', scratchPath()]);
    for (const check of ['identical', 'copy', 'shared-identity']) expect(printed).toContain(`leak [${check}]`);
    expect(assets).toBe(78);
  });

  it("takes the user's path from where the command was typed, and serves it even with no partitions", async () => {
    const INIT_CWD = aFolder({ 'rows.csv': 'id,identity\na,p\nb,p\n' });
    expect(await start(['rows.csv'], { INIT_CWD })).toMatchObject({ assets: 2 });
  });

  it('stops at a path that is not there', async () => {
    expect(await start(['nowhere'], { INIT_CWD: aFolder() })).toMatchObject({
      status: 2,
      printed: expect.stringContaining('nowhere'),
    });
  });
});
