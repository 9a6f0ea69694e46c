import { listProblems } from '../model/errors.js';

/** A heading with a line for each asset and its reason, or nothing where there are none. */
export function listReasons(heading: string, assets: readonly { id: string; reason: string }[]): string[] {
  const lines = assets.map(({ id, reason }) => `${id}: ${reason}`);
  return lines.length > 0 ? [listProblems(heading, lines)] : [];
}
