import type { Entity } from './entity.js';

/** Starts the key of a scene that is one picture, filed under many unrelated recordings or identities. */
export const PLACEHOLDER_PREFIX = 'placeholder-';

/**
 * Whether a scene stands for a suspected placeholder ("no image available"). Its members are copies of each other, so
 * until it is reviewed it counts as a pending copy does, whatever lineage they have.
 */
export function isPlaceholder(entity: Pick<Entity, 'kind' | 'key'>): boolean {
  return entity.kind === 'scene' && entity.key.startsWith(PLACEHOLDER_PREFIX);
}
