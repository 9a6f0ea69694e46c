import { execFileSync, spawn } from 'node:child_process';
import { once } from 'node:events';
import { copyFileSync, existsSync, mkdtempSync, readFileSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { createInterface } from 'node:readline';
import { fileURLToPath } from 'node:url';

const pathOf = (relative: string): string => fileURLToPath(new URL(relative, import.meta.url));
const REQUIREMENTS = pathOf('qdrant-front.requirements.txt');
const VENV = pathOf('../../.cache/qdrant-front');
const PYTHON = join(VENV, process.platform === 'win32' ? 'Scripts' : 'bin', 'python');

export interface QdrantFront {
  url: string;
  /** Ends the server and deletes its data. */
  stop(): Promise<void>;
}

/** Starts Qdrant's engine, empty, on a free loopback port. The first call installs it under `.cache/`. */
export async function startQdrantFront(): Promise<QdrantFront> {
  install();
  const dataDir = mkdtempSync(join(tmpdir(), 'unseen-qdrant-'));
  const server = spawn(PYTHON, [pathOf('qdrant-front.py'), dataDir], { stdio: ['pipe', 'pipe', 'inherit'] });
  const exited = once(server, 'exit');
  const stop = async (): Promise<void> => {
    server.stdin.end();
    await exited;
    rmSync(dataDir, { recursive: true, force: true });
  };
  for await (const url of createInterface(server.stdout)) return { url, stop };
  await stop();
  throw new Error('The Qdrant front ended before it was listening.');
}

function install(): void {
  const installed = join(VENV, 'installed.txt');
  if (existsSync(installed) && readFileSync(installed).equals(readFileSync(REQUIREMENTS))) return;
  execFileSync('python3', ['-m', 'venv', '--clear', VENV], { stdio: ['ignore', 2, 2] });
  execFileSync(PYTHON, ['-m', 'pip', 'install', '--quiet', '-r', REQUIREMENTS], { stdio: ['ignore', 2, 2] });
  copyFileSync(REQUIREMENTS, installed);
}
