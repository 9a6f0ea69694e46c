import { isDeepStrictEqual } from 'node:util';
import { CLAIM, type Claim, DEFAULT_CLAIM, PRESET_CLAIMS } from '../../model/claim.js';
import { ENTITY_KINDS, type EntityKind, isBuiltInKind, isEntityKind } from '../../model/entity.js';
import { UserError } from '../../model/errors.js';
import { checkName } from '../../model/name.js';
import { compareText } from '../../model/order.js';
import { listOf } from '../../model/phrases.js';
import type { Catalog } from '../core/catalog.js';
import { writeRevision } from '../core/draft.js';
import { type ReadAt, type View, viewOf } from '../core/view.js';

export interface ClaimDefinition {
  name: string;
  /** The claim to start from; `identities` by default. */
  base?: string;
  /** Entity kinds that bind besides the base's, such as `site`. */
  add?: readonly EntityKind[];
  /** Kinds of the base that no longer bind. */
  remove?: readonly EntityKind[];
  copiesNeedReview?: boolean;
  minCopyScore?: number;
  description?: string;
}

/** The presets, then the catalog's own claims by name. */
export async function claimsAt(view: View): Promise<Claim[]> {
  return [...PRESET_CLAIMS, ...(await view.graph.listDocuments(view.at, CLAIM))];
}

export async function listClaims(catalog: Catalog, { revision }: ReadAt = {}): Promise<Claim[]> {
  return claimsAt(await viewOf(catalog, revision));
}

/** The claim of that name as of the view, or a refusal that lists the known ones. */
export async function resolveClaim(view: View, name: string = DEFAULT_CLAIM): Promise<Claim> {
  const claim =
    PRESET_CLAIMS.find((preset) => preset.name === name) ?? (await view.graph.getDocuments(view.at, CLAIM, [name]))[0];
  if (claim) return claim;
  const known = (await claimsAt(view)).map((each) => each.name);
  throw new UserError(
    'UNKNOWN_CLAIM',
    `There is no claim named "${name}".`,
    `The claims are ${listOf(known, 20)}. Define another with \`unseen claim NAME\`.`,
  );
}

/** Defines a claim, or a new version of one. Splits keep the version that they were made under. */
export function defineClaim(
  catalog: Catalog,
  definition: ClaimDefinition,
): Promise<{ claim: Claim; revision: number }> {
  const { name } = definition;
  return writeRevision(catalog, { action: `claim ${name}` }, async (draft) => {
    checkName('claim', name);
    if (PRESET_CLAIMS.some((preset) => preset.name === name)) {
      throw invalidClaim(`"${name}" is a preset, and presets cannot be changed.`, 'Choose another name.');
    }
    const base = await resolveClaim(draft.base, definition.base);
    const [earlier] = await draft.base.graph.getDocuments(draft.base.at, CLAIM, [name]);
    const claim = { ...(await deriveClaim(draft.base, base, definition)), name, version: earlier?.version ?? 0 };
    if (isDeepStrictEqual(claim, earlier)) return { claim };
    claim.version++;
    await draft.putDocuments(CLAIM, [[name, claim]]);
    return { claim };
  });
}

async function deriveClaim(view: View, base: Claim, definition: ClaimDefinition): Promise<Claim> {
  const { add = [], remove = [], minCopyScore = base.minCopyScore } = definition;
  for (const kind of [...add, ...remove]) await checkKind(view, kind);
  const binds = [...new Set([...base.binds, ...add])].filter((kind) => !remove.includes(kind)).sort(compareText);
  // A frame reaches its session only through its recording.
  if (binds.includes('session') && !binds.includes('recording')) {
    throw invalidClaim('Sessions cannot bind while their recordings do not.', 'Bind recordings too, or neither.');
  }
  const ownKind = remove.find((kind) => base.bindsOwnKinds && !isBuiltInKind(kind));
  if (ownKind) {
    throw invalidClaim(
      `"${base.name}" binds every kind of your own, so "${ownKind}" cannot be taken out of it.`,
      'Start from `sessions`, and add identity and each kind that should bind.',
    );
  }
  if (!(minCopyScore >= 0 && minCopyScore <= 1)) {
    throw invalidClaim(`The lowest copy score is ${minCopyScore}.`, 'Give a number from 0 to 1.');
  }
  return {
    ...base,
    description: definition.description ?? `No ${['file', ...binds].join(', ')} is shared.`,
    binds,
    copiesNeedReview: definition.copiesNeedReview ?? base.copiesNeedReview,
    minCopyScore,
  };
}

/** A misspelt kind would bind nothing and audit clean, so a kind must be built in or in use. */
async function checkKind({ graph, at }: View, kind: EntityKind): Promise<void> {
  if (isBuiltInKind(kind) || (isEntityKind(kind) && (await graph.listEntities(at, { kind }, { limit: 1 })).length > 0))
    return;
  throw invalidClaim(
    `The catalog has no entity of the kind "${kind}".`,
    `Use ${ENTITY_KINDS.join(', ')}, or a kind that you ingested with --map entity:KIND=COLUMN.`,
  );
}

function invalidClaim(message: string, remedy: string): UserError {
  return new UserError('INVALID_CLAIM', message, remedy);
}
