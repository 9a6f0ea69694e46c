import type { DocumentType } from './document.js';
import type { SimilarityEdge, Status } from './edge.js';
import { type EntityKind, isBuiltInKind } from './entity.js';
import type { LinkKind } from './link.js';

/** What "unseen" means for one evaluation: which links and edges bind assets into a group. */
export interface Claim {
  name: string;
  version: number;
  description: string;
  /** The entity kinds that bind. Derivation and same-as links always do. */
  binds: EntityKind[];
  /** Kinds that users named themselves (`entity:KIND`) bind too, listed or not. */
  bindsOwnKinds: boolean;
  /** A `COPY` binds only once a person has accepted it; until then it counts as pending. */
  copiesNeedReview: boolean;
  /** A `COPY` confirmed by rule with a lower score counts as pending. */
  minCopyScore: number;
}

export const CLAIM: DocumentType<Claim> = { label: 'Claim' };

function preset(name: string, description: string, binds: EntityKind[], bindsOwnKinds = false): Claim {
  return { name, version: 1, description, binds, bindsOwnKinds, copiesNeedReview: false, minCopyScore: 0 };
}

export const FILES_CLAIM = preset('files', 'No identical file, copy, derivative or source is shared.', ['source']);

/** From the weakest to the strictest: each binds all that the one before it does. */
export const PRESET_CLAIMS: readonly Claim[] = [
  FILES_CLAIM,
  preset('recordings', 'No file or recording is shared.', ['source', 'recording']),
  preset('sessions', 'No file, recording or session is shared.', ['source', 'recording', 'session']),
  preset(
    'identities',
    'No file, recording, session, identity or entity of your own kind is shared.',
    ['source', 'recording', 'session', 'identity'],
    true,
  ),
];

export const DEFAULT_CLAIM = 'identities';

/** Whether sharing an entity of this kind puts two assets in one group. */
export function bindsKind(claim: Claim, kind: EntityKind): boolean {
  return claim.binds.includes(kind) || (claim.bindsOwnKinds && !isBuiltInKind(kind));
}

/**
 * Whether a link joins its two ends. A scene binds where the claim lists scenes, and under any claim once a reviewer
 * has accepted it: they have said that its pictures belong together.
 */
export function bindsLink(claim: Claim, kind: LinkKind, status: Status): boolean {
  if (kind === 'scene') return status === 'CONFIRMED' || (status === 'PENDING' && bindsKind(claim, kind));
  return status === 'CONFIRMED' && (kind === 'derived_from' || kind === 'same_as' || bindsKind(claim, kind));
}

/** An edge's status as the claim sees it: a claim may distrust a copy that only a rule confirmed. */
export function statusUnder(claim: Claim, edge: SimilarityEdge): Status {
  const confirmedByRule = edge.kind === 'COPY' && edge.status === 'CONFIRMED' && !edge.reviewed;
  return confirmedByRule && (claim.copiesNeedReview || edge.score < claim.minCopyScore) ? 'PENDING' : edge.status;
}

/** Whether an edge joins its two assets. `CONTAINS` never does, or one mosaic would chain all that it shows. */
export function bindsEdge(claim: Claim, edge: SimilarityEdge): boolean {
  return edge.kind !== 'CONTAINS' && statusUnder(claim, edge) === 'CONFIRMED';
}
