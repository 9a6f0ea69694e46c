import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { createInterface } from 'node:readline';
import { fileURLToPath } from 'node:url';
import { pythonWith } from '../benchmarks/python.js';
import { freePort } from './free-port.js';
import type { Restartable } from './restartable.js';

const FRONT = fileURLToPath(new URL('qdrant-front.py', import.meta.url));
const PACKAGES = ['qdrant-edge-py==0.9.0', 'qdrant-client==1.21.0'];

export interface QdrantFront extends Restartable {
  url: string;
  /** Ends the server and deletes its data. */
  stop(): Promise<void>;
}

/** Starts Qdrant's engine, empty, on a free loopback port. The first call installs it under `.cache/`. */
export async function startQdrantFront(): Promise<QdrantFront> {
  const python = pythonWith('qdrant-front', PACKAGES);
  const dataDir = mkdtempSync(join(tmpdir(), 'unseen-qdrant-'));
  const port = await freePort();
  let kill = async (): Promise<void> => {};
  const start = async (): Promise<void> => {
    const server = spawn(python, [FRONT, dataDir, String(port)], { stdio: ['pipe', 'pipe', 'inherit'] });
    const exited = once(server, 'exit');
    kill = async () => {
      server.kill('SIGKILL');
      await exited;
    };
    for await (const _ of createInterface(server.stdout)) return;
    await stop();
    throw new Error('The Qdrant front ended before it was listening.');
  };
  const stop = async (): Promise<void> => {
    await kill();
    rmSync(dataDir, { recursive: true, force: true });
  };
  await start();
  return { url: `http://127.0.0.1:${port}`, kill: () => kill(), start, stop };
}
