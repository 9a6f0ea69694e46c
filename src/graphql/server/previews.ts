import type { FastifyInstance } from 'fastify';
import { checkRole } from '../../catalog/access/roles.js';
import { Previews } from '../../catalog/browsing/previews.js';
import { viewOf } from '../../catalog/core/view.js';
import { TRUSTED_ROLE } from '../../model/role.js';
import type { Backend } from '../backend.js';
import { PREVIEW_PATH } from './urls.js';

const LONGEST_VIDEO_SECONDS = 48 * 3600;

const PREVIEW_QUERY = {
  type: 'object',
  required: ['asset'],
  properties: {
    asset: { type: 'string' },
    size: { type: 'integer', minimum: 16, maximum: 2048, default: 256 },
    t: { type: 'number', minimum: 0, maximum: LONGEST_VIDEO_SECONDS, default: 0 },
  },
};

/** A picture is asked for by its asset ID, never by a path. */
export function addPreviewRoute(scope: FastifyInstance, { catalog, mediaRoots }: Backend): void {
  const previews = new Previews(mediaRoots);
  scope.get<{ Querystring: { asset: string; size: number; t: number } }>(
    PREVIEW_PATH,
    { schema: { querystring: PREVIEW_QUERY } },
    async ({ viewer, query }, reply) => {
      checkRole(viewer, TRUSTED_ROLE, 'A preview');
      const preview = await previews.of(await viewOf(catalog), query.asset, query.size, query.t);
      const caching = { 'cache-control': 'private, max-age=600', vary: 'authorization, cookie' };
      return reply.type('image/jpeg').headers(caching).send(preview);
    },
  );
}
