import type { Membership } from '../grouping/membership-reader.js';

export interface GroupSizeBand {
  min: number;
  max: number;
  groups: number;
}

/** How many groups have 1 asset, 2, 3 to 4, 5 to 8 and so on, up to the largest. */
export async function groupSizes(membership: Membership): Promise<GroupSizeBand[]> {
  const bands = [];
  let atLeast = await membership.countGroups(1);
  for (let [min, max] = [1, 1]; atLeast > 0; [min, max] = [max + 1, max * 2]) {
    const larger = await membership.countGroups(max + 1);
    bands.push({ min, max, groups: atLeast - larger });
    atLeast = larger;
  }
  return bands;
}
