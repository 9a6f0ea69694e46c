import type { NodeNo } from '../model/asset.js';
import type { Placement } from '../model/split.js';

/** What a placement says besides its node numbers, as stores keep it. Few placements of a split differ in it. */
export type Outcome = [partition: string | null, exclusion: string | null, rule: string | null];

export function storedPlacement(
  asset: NodeNo,
  root: NodeNo | null,
  cause: NodeNo | null,
  [partition, exclusion, rule]: Outcome,
): Placement {
  const placement: Placement = { asset, partition };
  if (root !== null) placement.group = root;
  if (cause !== null) placement.cause = cause;
  if (exclusion !== null) placement.exclusion = exclusion;
  if (rule !== null) placement.rule = rule;
  return placement;
}
