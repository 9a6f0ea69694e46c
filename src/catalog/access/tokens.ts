import { randomBytes } from 'node:crypto';
import { sha256 } from '../../model/digest.js';
import { UserError } from '../../model/errors.js';
import { checkName } from '../../model/name.js';
import { ROLES, type Role } from '../../model/role.js';
import { TOKEN, type Token } from '../../model/token.js';
import type { Catalog } from '../core/catalog.js';

export type TokenSummary = Omit<Token, 'sha256'>;

/** Makes a token for a person or a program. From then on the catalog's servers answer nobody who has none. */
export async function addToken(catalog: Catalog, name: string, role: Role): Promise<TokenSummary & { token: string }> {
  checkName('token', name);
  if (!ROLES.includes(role)) throw new UserError('INVALID_ROLE', `"${role}" is no role.`, `Use ${ROLES.join(', ')}.`);
  const token = `unseen_${randomBytes(32).toString('base64url')}`;
  const summary = { name, role, createdAt: new Date().toISOString() };
  const earlier = await catalog.graph.getRecord(TOKEN, name);
  const isFree = !earlier || earlier.body.revokedAt !== undefined;
  const body = { ...summary, sha256: sha256(token) };
  if (isFree && (await catalog.graph.putRecord(TOKEN, name, body, earlier?.version ?? 0))) return { ...summary, token };
  throw new UserError('TOKEN_EXISTS', `"${name}" has a token already.`, 'Revoke it first, or choose another name.');
}

/** The record stays, so that revoking the last token shuts the server rather than opening it to all. */
export async function revokeToken(catalog: Catalog, name: string): Promise<TokenSummary> {
  for (;;) {
    const record = await catalog.graph.getRecord(TOKEN, name);
    if (!record) throw new UserError('UNKNOWN_TOKEN', `"${name}" has no token.`, 'See `unseen token list`.');
    const revoked = { revokedAt: new Date().toISOString(), ...record.body };
    if (await catalog.graph.putRecord(TOKEN, name, revoked, record.version)) return summarise(revoked);
  }
}

/** Every token by name, revoked ones included. */
export async function listTokens(catalog: Catalog): Promise<TokenSummary[]> {
  return (await catalog.graph.listRecords(TOKEN)).map(({ body }) => summarise(body));
}

function summarise({ name, role, createdAt, revokedAt }: Token): TokenSummary {
  return { name, role, createdAt, ...(revokedAt && { revokedAt }) };
}
