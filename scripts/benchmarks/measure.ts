import { execFile } from 'node:child_process';
import { availableParallelism, cpus, totalmem } from 'node:os';
import { fileURLToPath } from 'node:url';
import { promisify } from 'node:util';
import { sumOf } from '../../src/model/counting.js';

const MEASURE = fileURLToPath(new URL('measure.py', import.meta.url));

/** The built `unseen` command. */
export const UNSEEN = [process.execPath, fileURLToPath(new URL('../../dist/cli/main.js', import.meta.url))];

/** The environment in which `unseen` uses the embedded stores, whatever services this shell names. */
export const EMBEDDED = { ...process.env, UNSEEN_NEO4J_URL: '', UNSEEN_QDRANT_URL: '' };

export interface Cost {
  seconds: number;
  cpuSeconds: number;
  peakMb: number;
}

/** Runs a command as a whole process, start-up included. Throws unless it exits with 0. */
export async function measure(command: readonly string[], env = process.env): Promise<Cost> {
  const { stdout, stderr } = await promisify(execFile)('python3', [MEASURE, ...command], { env, maxBuffer: 2 ** 26 });
  const { status, ...cost } = JSON.parse(stdout);
  if (status !== 0) throw new Error(`${command.join(' ')} exited with ${status}.\n${stderr}`);
  return cost;
}

/** The cost of commands that run one after another. */
export function totalOf(costs: readonly Cost[]): Cost {
  return {
    seconds: sumOf(costs, ({ seconds }) => seconds),
    cpuSeconds: sumOf(costs, ({ cpuSeconds }) => cpuSeconds),
    peakMb: Math.max(...costs.map(({ peakMb }) => peakMb)),
  };
}

export function describeMachine(): string {
  const memoryGb = Math.round(totalmem() / 2 ** 30);
  return `${availableParallelism()} cores of ${cpus()[0]?.model}, ${memoryGb} GB, Node ${process.versions.node}`;
}
