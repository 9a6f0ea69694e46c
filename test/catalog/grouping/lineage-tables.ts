import { writeRevision } from '../../../src/catalog/core/draft.js';
import { findAssets } from '../../../src/catalog/core/nodes.js';
import { listGroups } from '../../../src/catalog/grouping/groups.js';
import { withReviews } from '../../../src/catalog/grouping/review.js';
import { ingest } from '../../../src/catalog/ingest/ingest.js';
import { edgeId } from '../../../src/model/edge.js';
import { aCatalog } from '../../support/catalogs.js';
import { aFile } from '../../support/scratch.js';

/** Ingests CSV lines as a collection, replacing what it held. */
export function ingestLines(catalog, lines, options = {}) {
  return ingest(catalog, aFile('rows.csv', `${lines.join('\n')}\n`), { collection: 'rows', ...options });
}

export async function aCatalogOf(...lines) {
  const catalog = await aCatalog();
  await ingestLines(catalog, lines);
  return catalog;
}

/** The groups as sorted words: `['a b', 'c']`. */
export async function groupWords(catalog, options = {}) {
  return (await listGroups(catalog, options)).map(({ assets }) => assets.toSorted().join(' ')).sort();
}

/** Puts an edge as a scan would. */
export async function putEdge(catalog, first, second, fields = {}) {
  const { id } = await writeRevision(catalog, { action: 'scan' }, async (draft) => {
    const [a, b] = await findAssets(draft.base, [first, second]);
    const edge = { id: edgeId(a, b), a: a.no, b: b.no, kind: 'COPY', status: 'PENDING', score: 0.8, ...fields };
    await draft.putEdges(
      await withReviews(draft.base, [{ method: 'test', version: '1', evidence: 'mirrored', ...edge }]),
    );
    return edge;
  });
  return id;
}
