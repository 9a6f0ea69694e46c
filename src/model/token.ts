import type { DocumentType } from './document.js';
import type { Viewer } from './role.js';

/** What is kept of an access token. Its secret is shown once and never stored. */
export interface Token extends Viewer {
  /** Of the secret. A secret is 256 random bits, so a slow hash would add nothing. */
  sha256: string;
  /** ISO 8601, UTC. */
  createdAt: string;
  revokedAt?: string;
}

/** A record, not a versioned document: no past revision can bring a revoked token back. Named by its holder. */
export const TOKEN: DocumentType<Token> = { label: 'Token' };
