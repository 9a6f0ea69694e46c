import { connectedSets } from '../../matching/connected-sets.js';
import { groupBy } from '../../model/batches.js';
import { bindsLink, type Claim } from '../../model/claim.js';
import type { DeliveredLink } from '../../model/delivery.js';
import type { ManifestLine } from '../../model/manifest.js';
import { MANIFEST_ORIGIN } from './lineage.js';

interface Context {
  claim: Claim;
  collection: string;
  /** The links that a line's row gets, and the name by which other rows' links know it. */
  linksOf(id: string): DeliveredLink[];
  nameOf(id: string): string | undefined;
}

/**
 * By group, a link for the members of each group that its lineage and checksums do not hold together. A manifest lists
 * no copies and no reviews, so a pair that only a reviewer joined would otherwise fall apart when it is read back.
 */
export function groupLinks(lines: readonly ManifestLine[], context: Context): Map<string, DeliveredLink> {
  const links = new Map<string, DeliveredLink>();
  const delivered = lines.filter(({ id }) => context.nameOf(id) !== undefined);
  for (const [group, members] of groupBy(delivered, (line) => line.group)) {
    if (members.length < 2) continue;
    const bonds = members.map((line) => bondsOf(line, context));
    if (connectedSets(bonds).length === 1) continue;
    // Without keys it is one picture's copies, which bind under every claim. With them it binds as keys do.
    const hasKeys = bonds.flat().some((bond) => !/^(asset|bytes|source):/.test(bond));
    const detail = { reason: 'the export has them in one group' };
    const target = `${context.collection}/${group}`;
    links.set(group, { kind: hasKeys ? 'exported_group' : 'source', target, origin: MANIFEST_ORIGIN, detail });
  }
  return links;
}

/** All that joins a line to any other which has it too. */
function bondsOf({ id, sha256, contentHash }: ManifestLine, { claim, linksOf, nameOf }: Context): string[] {
  const binding = linksOf(id).filter(({ kind, pending }) => bindsLink(claim, kind, pending ? 'PENDING' : 'CONFIRMED'));
  return [
    `asset:${nameOf(id)}`,
    `bytes:${sha256 ?? contentHash ?? id}`,
    ...binding.map(({ kind, target }) => `${kind === 'derived_from' || kind === 'same_as' ? 'asset' : kind}:${target}`),
  ];
}
