import { Boundary } from '../../auditing/boundary.js';
import { UserError } from '../../model/errors.js';
import { countOf } from '../../model/phrases.js';
import type { Split } from '../../model/split.js';
import { graphOfSplit } from '../../splitting/split-graph.js';
import type { Catalog } from '../core/catalog.js';
import { loadPlacements, loadSnapshot } from '../core/snapshot.js';
import { type ReadAt, type View, viewOf } from '../core/view.js';
import { resolveClaim } from '../grouping/claims.js';
import { scan } from '../scan/scan.js';
import { type FileCheckOptions, refuseChangedFiles } from '../splits/changed-files.js';
import { resolveSplit } from '../splits/read-splits.js';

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
    'Name them with folders such as train and test, a split column (--map split=COLUMN) or --pattern with {split}. Where they lie apart, give them together: `unseen audit train test --collection NAME`. To make them instead, run `unseen split NAME`.',
  );
}

export interface BoundaryOptions extends FileCheckOptions, ReadAt {
  /** By default, the claim that the split was made under, or else `identities`. */
  claim?: string;
  /** False, like a `revision`, writes nothing. What is unscanned then leaves an audit unresolved. */
  scan?: boolean;
}

/** Scans what is unscanned, and lays a split (`name` or `name@version`) over the groups of the whole catalog. */
export async function openBoundary(
  catalog: Catalog,
  name: string,
  options: BoundaryOptions,
): Promise<{ view: View; split: Split; boundary: Boundary }> {
  let view = await viewOf(catalog, options.revision);
  // A scan can take long, so whatever would be refused is refused first.
  const split = await resolveSplit(view, name);
  checkHasBoundary(split);
  const claim = (options.claim === undefined && split.claim) || (await resolveClaim(view, options.claim));
  const readsFiles = options.scan !== false && options.revision === undefined;
  if (readsFiles) {
    await scan(catalog, { onProgress: options.onProgress, signal: options.signal });
    view = await viewOf(catalog);
  }
  const [snapshot, placements] = await Promise.all([loadSnapshot(view), loadPlacements(view, split.placementSet)]);
  options.signal?.throwIfAborted();
  // A frozen split is its checksums, whatever has become of the files.
  if (readsFiles && !split.frozen) await refuseChangedFiles(view, snapshot, placements, options);
  return { view, split, boundary: new Boundary(graphOfSplit(snapshot, split), claim, placements) };
}
