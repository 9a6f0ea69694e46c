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
  // One shape for all keeps a million of them small.
  return {
    asset,
    partition,
    group: root ?? undefined,
    cause: cause ?? undefined,
    exclusion: exclusion ?? undefined,
    rule: rule ?? undefined,
  };
}
