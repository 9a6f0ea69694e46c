import { type Asset, collectionsOf, type NodeNo } from '../model/asset.js';
import type { Entity } from '../model/entity.js';
import type { AssetFilter } from './graph-store.js';

/** Something that lists are filtered by, such as a label. */
export type Facet = readonly [field: string, value: string];

/** A row must have the field with any of the values. */
export type FacetChoice = readonly [field: string, values: readonly string[]];

/** Part of the stored format. */
export const BLOCK_SIZE = 256;

/**
 * Entries for a coarse index: for each facet, the blocks of node numbers in which some row has had it. It takes a small
 * part of an ordinary index's time to write, and lets a filtered list skip all other blocks. It may name blocks with no
 * match, so queries still test each row, and nothing is ever removed from it.
 */
export class BlockMarks {
  readonly #blocks = new Map<string, Map<string, Set<number>>>();

  mark(field: string, value: string, no: NodeNo): void {
    const byValue = this.#blocks.get(field) ?? this.#blocks.set(field, new Map()).get(field)!;
    const blocks = byValue.get(value) ?? byValue.set(value, new Set()).get(value)!;
    blocks.add(Math.floor(no / BLOCK_SIZE));
  }

  *[Symbol.iterator](): Generator<[facet: string, blocks: Set<number>]> {
    for (const [field, byValue] of this.#blocks) {
      for (const [value, blocks] of byValue) yield [facetText(field, value), blocks];
    }
  }
}

export function facetText(field: string, value: string): string {
  return `${field}=${value}`;
}

export function facetsOf(asset: Asset): Facet[] {
  const facets: Facet[] = [
    ['type', asset.type],
    ['is', asset.absent ? 'absent' : 'present'],
  ];
  for (const name of collectionsOf(asset)) facets.push(['collection', name]);
  if (asset.labels) for (const label of asset.labels) facets.push(['label', label]);
  if (asset.sha256 !== undefined || asset.contentHash !== undefined) facets.push(['is', 'hashed']);
  return facets;
}

export function marksOfAssets(assets: readonly Asset[]): BlockMarks {
  const marks = new BlockMarks();
  for (const asset of assets) for (const [field, value] of facetsOf(asset)) marks.mark(field, value, asset.no);
  return marks;
}

export function marksOfEntities(entities: readonly Entity[]): BlockMarks {
  const marks = new BlockMarks();
  for (const { no, kind } of entities) {
    marks.mark('is', 'entity', no);
    marks.mark('kind', kind, no);
  }
  return marks;
}

/** What the filter asks of an asset's facets, with the choice that is likely to skip most first. */
export function choicesOf({ present, collections, label, unscannedBy, type }: AssetFilter): FacetChoice[] {
  const choices: FacetChoice[] = [];
  if (present === false) choices.push(['is', ['absent']]);
  if (label !== undefined) choices.push(['label', [label]]);
  if (collections) choices.push(['collection', collections]);
  if (unscannedBy !== undefined) choices.push(['is', ['hashed']]);
  if (type) choices.push(['type', [type]]);
  if (present) choices.push(['is', ['present']]);
  return choices;
}
