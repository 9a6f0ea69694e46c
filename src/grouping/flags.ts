/** A group with this share of all assets fills a usual test set by itself. */
export const OVERSIZED_SHARE = 0.1;
/** In a tiny dataset every group is a large share, which says nothing. */
export const FEWEST_OVERSIZED_ASSETS = 20;
/** Crop, frame, recording, session and back again is 6 steps, and a shared identity adds 2. */
export const LONG_CHAIN_STEPS = 10;

export type GroupFlag = 'OVERSIZED' | 'LONG_CHAIN';

/** The signs that a wrong link may have merged unrelated assets. */
export function flagGroup({ size, diameter }: { size: number; diameter: number }, totalAssets: number): GroupFlag[] {
  const flags: GroupFlag[] = [];
  if (size >= FEWEST_OVERSIZED_ASSETS && size > OVERSIZED_SHARE * totalAssets) flags.push('OVERSIZED');
  if (diameter >= LONG_CHAIN_STEPS) flags.push('LONG_CHAIN');
  return flags;
}
