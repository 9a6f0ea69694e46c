import { type Split, splitId } from '../../model/split.js';
import type { View } from '../core/view.js';
import { findSplit, splitsAt, splitVersionsAt } from '../splits/read-splits.js';

/** What a split is usually compared with: its source, else its earlier version, else the last split made before it. */
export async function previousSplit(view: View, split: Split): Promise<Split | undefined> {
  const source = split.extends ?? split.from;
  if (source && splitId(source) !== splitId(split)) return findSplit(view, splitId(source));
  const earlier = (await splitVersionsAt(view, split.name)).findLast(({ version }) => version < split.version);
  if (earlier) return earlier;
  // An imported split has the revision that brought it, and one that is made from it straight after has that too.
  const age = ({ revision, state }: Split): number => 2 * revision + Number(state !== 'IMPORTED');
  const others = (await splitsAt(view)).filter((other) => other.name !== split.name && age(other) <= age(split));
  return others.sort((a, b) => age(a) - age(b)).at(-1);
}
