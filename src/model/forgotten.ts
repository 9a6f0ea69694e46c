import type { DocumentType } from './document.js';

const PREFIX = 'forgotten-';

/** What one `forget` erased, as keyed digests: enough to recognise it again, and nothing to recover it from. */
export interface Forgotten {
  /** Of asset IDs, checksums and identities. A delivered row that has one is left out. */
  barred: string[];
  /** Of every asset and entity whose name was replaced. A link to one leads to its anonymous node. */
  renamed: string[];
}

/** Named by its revision. */
export const FORGOTTEN: DocumentType<Forgotten> = { label: 'Forgotten' };

/** The ID or key of an anonymous node. */
export function anonymousName(digest: string): string {
  return PREFIX + digest;
}

export function isAnonymous(name: string): boolean {
  return name.startsWith(PREFIX) && /^[0-9a-f]{24}$/.test(name.slice(PREFIX.length));
}
