import { valueFor } from '../../model/batches.js';
import type { DeliveredLink } from '../../model/delivery.js';
import type { Origin } from '../../model/link.js';
import { MANIFEST_FILE, type ManifestLine, type ManifestLink } from '../../model/manifest.js';

export const MANIFEST_ORIGIN: Origin = { type: 'FILE', source: MANIFEST_FILE };

/** A manifest's lineage, retold as rows can tell it: from each asset, to all that it reaches. */
export class ManifestLineage {
  readonly #linksFrom = new Map<string, ManifestLink[]>();

  /** @param nameOf how the rows know an asset of the manifest, if it is one of them. */
  constructor(
    lines: readonly ManifestLine[],
    private readonly nameOf: (id: string) => string | undefined,
  ) {
    for (const { id, links = [], exclusion } of lines) {
      for (const link of links) {
        // The scan finds scenes again. An asset that was left out as a bridge must not join what it bridged.
        if ((link.kind === 'scene' && link.pending) || (exclusion === 'bridge' && link.from === undefined)) continue;
        valueFor(this.#linksFrom, link.from ?? id, () => []).push(link);
      }
    }
  }

  /** The asset's own links, and those of the entities and the assets outside the export that they lead to. */
  linksOf(id: string): DeliveredLink[] {
    const links: DeliveredLink[] = [];
    const reached = new Set([id]);
    for (const node of reached) {
      for (const { from: _, kind, to, pending, ...detail } of this.#linksFrom.get(node) ?? []) {
        const leadsToKey = kind !== 'derived_from' && kind !== 'same_as';
        const row = leadsToKey ? undefined : this.nameOf(to);
        const link: DeliveredLink = {
          kind,
          target: leadsToKey ? to.slice(kind.length + 1) : (row ?? to),
          origin: MANIFEST_ORIGIN,
        };
        if (pending) link.pending = true;
        else if (row === undefined) reached.add(to);
        if (node === id && Object.keys(detail).length > 0) link.detail = detail;
        links.push(link);
      }
    }
    return links;
  }
}
