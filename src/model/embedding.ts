import type { DocumentType } from './document.js';

/** A `RELATED` edge from an embedding has this and the space's name as its method. */
export const EMBEDDING_METHOD_PREFIX = 'embedding:';

/** The score from which one collection's assets count as related. */
export interface RelatedThreshold {
  collection: string;
  minScore: number;
  /** The median score of an asset with a near but unrelated one. Left out where a user set `minScore`. */
  backgroundScore?: number;
  /** How many vectors the space had when it was chosen. It is chosen anew once there are twice as many. */
  vectors: number;
}

/** Vectors that can be compared: those of one version of one model. */
export interface EmbeddingSpace {
  name: string;
  /** For a model, a digest of its weights and preprocessing. For supplied vectors, whatever the user calls it. */
  version: string;
  source: 'MODEL' | 'SUPPLIED';
  dimensions: number;
  /** By collection name. */
  thresholds: RelatedThreshold[];
}

/** Named by `spaceId`. */
export const EMBEDDING_SPACE: DocumentType<EmbeddingSpace> = { label: 'EmbeddingSpace' };

/** How users name one version of a space: `name@version`. */
export function spaceId({ name, version }: Pick<EmbeddingSpace, 'name' | 'version'>): string {
  return `${name}@${version}`;
}
