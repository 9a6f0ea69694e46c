import type { FastifyInstance, FastifyRequest } from 'fastify';
import type { Gate } from '../../catalog/access/gate.js';
import type { Viewer } from '../../model/role.js';
import { checkOrigin } from './origins.js';

declare module 'fastify' {
  interface FastifyRequest {
    /** Set on every route behind `requireViewer`. */
    viewer: Viewer;
  }
}

const COOKIE = 'unseen_token';
const COOKIE_OPTIONS = { path: '/', httpOnly: true, sameSite: 'strict' } as const;

/** Guards all of the scope's routes, before any of a body is read. */
export function requireViewer(scope: FastifyInstance, gate: Gate): void {
  scope.addHook('onRequest', async (request, reply) => {
    reply.header('cache-control', 'no-store');
    checkOrigin(request);
    request.viewer = await gate.admit(secretOf(request));
  });
}

/** A browser cannot add a header to a picture's request, so the web app trades its token for a cookie. */
export function addSessionRoutes(app: FastifyInstance, gate: Gate): void {
  app.post('/session', async (request, reply) => {
    checkOrigin(request);
    const secret = secretOf(request);
    const viewer = await gate.admit(secret);
    const secure = request.headers.origin?.startsWith('https:');
    if (secret !== undefined) reply.setCookie(COOKIE, secret, { ...COOKIE_OPTIONS, secure });
    return viewer;
  });
  app.delete('/session', async (request, reply) => {
    checkOrigin(request);
    return reply.clearCookie(COOKIE, COOKIE_OPTIONS).code(204).send();
  });
}

function secretOf({ headers, cookies }: FastifyRequest): string | undefined {
  return /^Bearer +(\S+)$/i.exec(headers.authorization ?? '')?.[1] ?? cookies[COOKIE];
}
