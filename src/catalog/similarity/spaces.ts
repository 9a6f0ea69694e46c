import { EMBEDDING_SPACE, type EmbeddingSpace, spaceId } from '../../model/embedding.js';
import { UserError } from '../../model/errors.js';
import { checkName } from '../../model/name.js';
import { listOf } from '../../model/phrases.js';
import type { Catalog } from '../core/catalog.js';
import { writeRevision } from '../core/draft.js';
import { type ReadAt, type View, viewOf } from '../core/view.js';

/** The embedding spaces, by name and version. */
export function spacesAt({ graph, at }: View): Promise<EmbeddingSpace[]> {
  return graph.listDocuments(at, EMBEDDING_SPACE);
}

export async function listSpaces(catalog: Catalog, { revision }: ReadAt = {}): Promise<EmbeddingSpace[]> {
  return spacesAt(await viewOf(catalog, revision));
}

/** The space that `name` or `name@version` means. Where the catalog has only one, it need not be named. */
export async function resolveSpace(view: View, name?: string): Promise<EmbeddingSpace> {
  const spaces = await spacesAt(view);
  const meant = spaces.filter((space) => name === undefined || name === space.name || name === spaceId(space));
  if (meant.length === 1) return meant[0]!;
  if (spaces.length === 0) {
    throw new UserError(
      'NO_EMBEDDINGS',
      'The catalog has no embeddings.',
      'Run `unseen scan --model` or `unseen scan --vectors FILE` first.',
    );
  }
  throw new UserError(
    'UNKNOWN_SPACE',
    meant.length === 0 ? `There is no embedding space "${name}".` : 'More than one embedding space could be meant.',
    `Name one of ${listOf(spaces.map(spaceId), 20)} with --space.`,
  );
}

/** Adds the space unless it is there. Vectors of another length or source are refused: they could not be compared. */
export async function ensureSpace(
  catalog: Catalog,
  wanted: Omit<EmbeddingSpace, 'thresholds'>,
): Promise<EmbeddingSpace> {
  checkName('space', wanted.name);
  checkName('version', wanted.version);
  const id = spaceId(wanted);
  const { space } = await writeRevision(catalog, { action: `embedding space ${id}` }, async (draft) => {
    const [standing] = await draft.base.graph.getDocuments(draft.base.at, EMBEDDING_SPACE, [id]);
    if (standing) return { space: standing };
    const made = { ...wanted, thresholds: [] };
    await draft.putDocuments(EMBEDDING_SPACE, [[id, made]]);
    return { space: made };
  });
  if (space.dimensions === wanted.dimensions && space.source === wanted.source) return space;
  throw new UserError(
    'OTHER_SPACE',
    space.source === wanted.source
      ? `The space ${id} holds vectors of ${space.dimensions} numbers, and these have ${wanted.dimensions}.`
      : `The space ${id} holds the vectors of a model that Unseen runs itself.`,
    'Give these another name or version with --space NAME@VERSION.',
  );
}
