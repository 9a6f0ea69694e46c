import { execFileSync } from 'node:child_process';
import { EMBEDDED, UNSEEN } from '../measure.js';
import type { FoundPair } from './score.js';

/** The edges of a catalog with one collection, by the paths within that. */
export function edgesIn(catalog: string): FoundPair[] {
  const [node, ...command] = [...UNSEEN, 'edges', '--json', '--catalog', catalog];
  const lines = execFileSync(node!, command, { env: EMBEDDED, encoding: 'utf8', maxBuffer: 2 ** 30 });
  const pathOf = (id: string): string => id.slice(id.indexOf('/') + 1);
  return lines
    .split('\n')
    .filter(Boolean)
    .map((line): FoundPair => JSON.parse(line))
    .map((edge) => ({ ...edge, a: pathOf(edge.a), b: pathOf(edge.b) }));
}
