import type { NodeNo } from '../model/asset.js';

/** The assets that pass a test, in order. A typed array's own `filter` takes several times as long. */
export function select(assets: Int32Array, test: (asset: NodeNo) => unknown): NodeNo[] {
  const selected: NodeNo[] = [];
  for (let i = 0; i < assets.length; i++) if (test(assets[i]!)) selected.push(assets[i]!);
  return selected;
}

/** One list of them all. `flat` is slow on long lists. */
export function joined(lists: readonly NodeNo[][]): NodeNo[] {
  return ([] as NodeNo[]).concat(...lists);
}
