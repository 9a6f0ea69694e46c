import type { Boundary, Evaluation } from '../../auditing/boundary.js';
import { BadRows } from '../../formats/bad-rows.js';
import { AssetIndex } from '../../formats/table/asset-index.js';
import type { Asset, NodeNo } from '../../model/asset.js';
import { listOf } from '../../model/phrases.js';
import type { Prediction } from '../../model/score.js';

/** Predictions with the name of their source, and in a file the line of each. */
export interface PredictionSet {
  source: string;
  rows: readonly (Prediction & { line?: number })[];
}

/**
 * Finds the asset of each prediction: by ID or path, or else by file name or stem, where the candidates for scoring
 * go first. Refuses a name that fits no asset or several, and two predictions for one asset.
 */
export function matchPredictions(
  boundary: Boundary,
  candidates: readonly Evaluation[],
  { source, rows }: PredictionSet,
): Map<NodeNo, Prediction> {
  const indexOf = (assets: Iterable<NodeNo>): AssetIndex =>
    new AssetIndex(Array.from(assets, (no) => ({ id: boundary.asset(no).id, facts: boundary.asset(no) })));
  const scored = indexOf(new Set(candidates.flatMap(({ assets }) => [...assets])));
  const all = indexOf([...boundary.placed, ...boundary.excluded]);
  const find = (name: string): Asset[] => {
    const path = name.replaceAll('\\', '/');
    const exact = scored.withId(name) ?? all.withId(name) ?? all.atPath(path);
    const named = exact ?? (path.includes('/') ? [] : scored.named(path));
    return (named.length > 0 ? named : all.named(path)).map(({ facts }) => facts as Asset);
  };

  const bad = new BadRows(source, 'BAD_PREDICTIONS');
  const matched = new Map<NodeNo, Prediction>();
  for (const [i, row] of rows.entries()) {
    const place = row.line ?? `item ${i + 1}`;
    const [asset, ...rivals] = find(row.id);
    if (!asset) {
      bad.add(place, `the split has no asset "${row.id}"`, 'Name each asset by its ID, path or file name.');
    } else if (rivals.length > 0) {
      const ids = [asset, ...rivals].map(({ id }) => id);
      bad.add(place, `"${row.id}" fits ${listOf(ids, 3)}`, 'Give whole paths or IDs, or choose a --partition.');
    } else if (matched.has(asset.no)) {
      bad.add(place, `a second prediction for ${asset.id}`, 'Give one row for each asset.');
    } else {
      matched.set(asset.no, row);
    }
  }
  bad.throwIfAny();
  return matched;
}
