import { fileURLToPath } from 'node:url';
import { send } from '@fastify/send';
import type { FastifyInstance } from 'fastify';
import { UserError } from '../../model/errors.js';

/** The built app, also when this file is run from `src`. */
export const WEB_DIR = fileURLToPath(new URL('../../../dist/web', import.meta.url));

/** Sent with every answer. A page may load and call nothing but this server, and no other site may embed any of it. */
export const SECURITY_HEADERS = {
  'content-security-policy':
    "default-src 'self'; img-src 'self' data: blob:; object-src 'none'; base-uri 'none'; form-action 'self'; frame-ancestors 'none'",
  'cross-origin-resource-policy': 'same-origin',
  'referrer-policy': 'same-origin',
  'x-content-type-options': 'nosniff',
};

/** Serves the app's files, and its page for any other address that a browser opens: those are the app's own routes. */
export function addWebApp(app: FastifyInstance, root: string): void {
  app.get('/*', async ({ raw, url, headers }, reply) => {
    let file = await send(raw, url.split('?')[0]!, { root });
    if (file.type !== 'file' && headers.accept?.includes('text/html')) file = await send(raw, '/index.html', { root });
    if (file.type !== 'file') return reply.callNotFound();
    return reply.code(file.statusCode).headers(file.headers).send(file.stream);
  });
  app.setNotFoundHandler(() => {
    throw new UserError('NOT_FOUND', 'There is nothing at this address.', 'GraphQL is at /graphql.');
  });
}
