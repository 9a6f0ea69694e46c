import { attributeOf, type NodeNo } from '../model/asset.js';
import { compareText } from '../model/order.js';
import type { Boundary } from './boundary.js';
import { anyHas, isStated } from './fields.js';

/** Something besides its label that sorts assets into kinds. */
export interface Facet {
  name: string;
  read(asset: NodeNo): string | undefined;
}

/** An asset's entities of one kind, by key. */
export function entityFacet(boundary: Boundary, kind: string): Facet {
  const keysOf = boundary.keysOf(kind);
  return {
    name: kind,
    read(asset) {
      let value: string | undefined;
      keysOf(asset, (entity) => {
        const { key } = boundary.snapshot.entities[entity]!;
        value = value === undefined ? key : `${value} + ${key}`;
      });
      return value;
    },
  };
}

export function attributeFacet(boundary: Boundary, name: string): Facet {
  return {
    name,
    read(asset) {
      const value = attributeOf(boundary.asset(asset), name);
      return isStated(value) ? value : undefined;
    },
  };
}

/** The sites, devices and attributes that the placed assets have. */
export function declaredFacets(boundary: Boundary): Facet[] {
  return boundary.once(declaredFacets, () => {
    const names = new Set<string>();
    for (const asset of boundary.placed) for (const name in boundary.asset(asset).attributes) names.add(name);
    return [
      ...['site', 'device'].filter((kind) => anyHas(boundary, kind)).map((kind) => entityFacet(boundary, kind)),
      ...[...names].sort(compareText).map((name) => attributeFacet(boundary, name)),
    ];
  });
}
