import { basename, extname, join, resolve } from 'node:path';
import type { Asset } from '../../model/asset.js';
import { valueFor } from '../../model/batches.js';
import { findAssets } from '../core/nodes.js';
import { assetPages } from '../core/paging.js';
import { collectionRoots } from '../core/roots.js';
import type { View } from '../core/view.js';

/** An ID means its asset. Only if some name is no ID is the catalog read, for the other ways to name one. */
export async function assetsMeantBy(view: View, names: readonly string[]): Promise<Asset[][]> {
  const byId = await findAssets(view, names);
  const spellingsOf = (name: string): string[] =>
    [name.replaceAll('\\', '/').replace(/^\.\//, ''), resolve(name)].map((each) => each.normalize());
  const wanted = new Set(names.filter((_, i) => !byId[i]).flatMap(spellingsOf));
  const named = new Map<string, Asset[]>();
  if (wanted.size > 0) {
    const roots = await collectionRoots(view);
    for await (const page of assetPages(view, { present: true })) {
      for (const asset of page) {
        const { id, path, sha256 = id, collection } = asset;
        const paths = path
          ? [path, join(roots.get(collection) ?? '', path), basename(path), basename(path, extname(path))]
          : [];
        for (const name of new Set([id, sha256, ...paths].map((each) => each.normalize())))
          if (wanted.has(name)) valueFor(named, name, () => []).push(asset);
      }
    }
  }
  return names.map((name, i) =>
    byId[i]
      ? [byId[i]]
      : (spellingsOf(name)
          .map((each) => named.get(each))
          .find(Boolean) ?? []),
  );
}
