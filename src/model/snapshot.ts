import type { Asset } from './asset.js';
import type { SimilarityEdge } from './edge.js';
import type { Entity } from './entity.js';
import type { LinkColumns } from './link.js';

/** A whole catalog at one revision, in memory: the input of grouping, splitting and auditing. */
export interface Snapshot {
  revision: number;
  nodeCount: number;
  /** By node number, absent assets included; undefined where the node is an entity. */
  assets: readonly (Asset | undefined)[];
  /** By node number; undefined where the node is an asset. */
  entities: readonly (Entity | undefined)[];
  /** Of every status, ordered by `from`. */
  links: LinkColumns;
  /** Of every status, ordered by ID. */
  edges: readonly SimilarityEdge[];
}
