import { Boundary } from '../../auditing/boundary.js';
import { UserError } from '../../model/errors.js';
import { countOf } from '../../model/phrases.js';
import { SPLIT, type Split } from '../../model/split.js';
import { allOf, placementPages } from '../core/paging.js';
import { loadSnapshot } from '../core/snapshot.js';
import type { View } from '../core/view.js';
import { resolveClaim } from '../grouping/claims.js';

export async function resolveSplit(view: View, name: string): Promise<Split> {
  const [split] = await view.graph.getDocuments(view.at, SPLIT, [name]);
  if (split) return split;
  throw new UserError('UNKNOWN_SPLIT', `There is no split named "${name}".`, 'Check its name.');
}

/** Refuses a split that has no boundary to audit. */
export function checkHasBoundary({ name, partitions }: Pick<Split, 'name' | 'partitions'>): void {
  const filled = partitions.filter(({ assets }) => assets > 0);
  if (filled.length >= 2) return;
  const found = filled[0]
    ? `only the partition ${filled[0].name}, of ${countOf(filled[0].assets, 'asset')}`
    : 'no partitions';
  throw new UserError(
    'TOO_FEW_PARTITIONS',
    `"${name}" has ${found}, and an audit compares two or more.`,
    'Name them with folders such as train and test, a split column (--map split=COLUMN) or --pattern with {split}. To make them instead, run `unseen split NAME`.',
  );
}

/** A split laid over the groups of the whole catalog as of the view, under the named claim or else its own. */
export async function boundaryOf(view: View, split: Split, claimName: string | undefined): Promise<Boundary> {
  checkHasBoundary(split);
  const claim = (claimName === undefined && split.claim) || (await resolveClaim(view, claimName));
  const [snapshot, placements] = await Promise.all([
    loadSnapshot(view),
    allOf(placementPages(view, split.placementSet)),
  ]);
  return new Boundary(snapshot, claim, placements);
}
