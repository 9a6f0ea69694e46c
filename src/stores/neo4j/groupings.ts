import { KEYS_PER_SCOPE, offsetOf } from './scope.js';
import type { Parameters } from './server.js';

/*
 * A Grouping node stands for one cache of groups, and has its own range of keys. A Group node lasts as long as the
 * cache, so that its members' relationships outlive a change of size. Each size that it has had is a GroupSize, with
 * the revisions it held `from` and `until`: the first on the Group node itself, and later ones on nodes of their own.
 */

export const MATCH_GROUPING = `MATCH (cache:Grouping {nameKey: $base + toInteger($offset)})
  USING INDEX cache:Grouping(nameKey) WHERE cache.key = $key`;

/** Starts a query with the cache's base as `grouping`. */
export const WITH_GROUPING = `${MATCH_GROUPING} WITH cache.base AS grouping LIMIT 1`;

export function naming(key: string): Parameters {
  return { key, offset: offsetOf(key) };
}

export function matchGroup(root: string): string {
  return `MATCH (g:Group {uid: grouping + toInteger(${root})}) USING INDEX g:Group(uid)`;
}

/** One number that sorts groups largest first, then by root. */
export function rankOf(size: string, root: string): string {
  return `toInteger(${root}) - toInteger(${size}) * ${KEYS_PER_SCOPE}`;
}

/** Every GroupSize of the group `g`. */
export const SIZES = '[g] + [(g)-[:HAS_SIZE]->(later) | later]';

export const SIZE_HOLDS = 's.from <= $at AND (s.until IS NULL OR s.until > $at)';

/** The size of `g` at `$at`, or null. */
export const SIZE_AT = `CASE WHEN g.until <= $at THEN head([(g)-[:HAS_SIZE]->(s) WHERE ${SIZE_HOLDS} | s.members])
  WHEN g.from <= $at THEN g.members END`;
