import type { AssetFacts } from '../../model/asset.js';
import type { NodeRef } from '../../model/entity.js';
import { anonymousName, isAnonymous } from '../../model/forgotten.js';
import type { Keyer } from '../core/secret.js';

/** What a node is called once it is forgotten, which is also how its old name is recognised. */
export function aliasOf(keyer: Keyer, { kind, key }: NodeRef): string {
  return isAnonymous(key) ? key : anonymousName(keyer('forgotten', `${kind}:${key}`));
}

/** How a forgotten file or record is recognised under another name. */
export function contentDigests(
  keyer: Keyer,
  { sha256, contentHash }: Pick<AssetFacts, 'sha256' | 'contentHash'>,
): string[] {
  return [sha256, contentHash].flatMap((hash) => (hash === undefined ? [] : keyer('forgotten', hash)));
}
