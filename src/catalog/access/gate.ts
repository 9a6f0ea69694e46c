import { sha256 } from '../../model/digest.js';
import { UserError } from '../../model/errors.js';
import type { Viewer } from '../../model/role.js';
import { TOKEN, type Token } from '../../model/token.js';
import type { Catalog } from '../core/catalog.js';

/** How long a new or revoked token may go unnoticed. Reading them for each request would add a round trip to all. */
export const TOKEN_REFRESH_MS = 1_000;

/** Tells who is asking. */
export class Gate {
  #tokens: Promise<Map<string, Token>> | undefined;
  #readAt = 0;

  /** @param owner who is taken to be asking while the catalog has never had a token; nobody, on a shared server. */
  constructor(
    private readonly catalog: Catalog,
    private readonly owner: Viewer | undefined,
  ) {}

  async admit(secret: string | undefined): Promise<Viewer> {
    const tokens = await this.#current();
    if (this.owner && tokens.size === 0) return this.owner;
    const token = secret === undefined ? undefined : tokens.get(sha256(secret));
    if (token && token.revokedAt === undefined) return { name: token.name, role: token.role };
    throw new UserError(
      'UNAUTHENTICATED',
      secret === undefined ? 'This server needs a token.' : 'The token is unknown or was revoked.',
      'Send `Authorization: Bearer TOKEN`. Whoever runs the server makes one with `unseen token add NAME`.',
    );
  }

  #current(): Promise<Map<string, Token>> {
    if (!this.#tokens || performance.now() - this.#readAt > TOKEN_REFRESH_MS) {
      this.#readAt = performance.now();
      this.#tokens = this.catalog.graph
        .listRecords(TOKEN)
        .then((records) => new Map(records.map(({ body }) => [body.sha256, body])));
      // Forgotten on failure, so that a store that has come back is tried at once.
      this.#tokens.catch(() => {
        this.#tokens = undefined;
      });
    }
    return this.#tokens;
  }
}
