import type { Catalog } from '../../../src/catalog/core/catalog.js';
import { writeRevision } from '../../../src/catalog/core/draft.js';
import { findAssets } from '../../../src/catalog/core/nodes.js';
import { allOf } from '../../../src/catalog/core/paging.js';
import { ingest } from '../../../src/catalog/ingest/ingest.js';
import { listEdges } from '../../../src/catalog/similarity/edges.js';
import { edgeId, type SimilarityEdge } from '../../../src/model/edge.js';
import { aCatalog } from '../../support/catalogs.js';
import { aFile } from '../../support/scratch.js';

/** A catalog with one collection, `data`, of the records in these CSV lines. */
export async function aCatalogOf(lines: string[], dir?: string) {
  const catalog = await aCatalog(dir);
  await ingest(catalog, aFile('data.csv', lines.join('\n')));
  return catalog;
}

type Wanted = [a: string, b: string, fields?: Partial<SimilarityEdge>];

/** Stores edges as a scan would, by default pending copies, and gives their IDs. */
export async function addEdges(catalog: Catalog, wanted: Wanted[]) {
  const { ids } = await writeRevision(catalog, { action: 'scan' }, async (draft) => {
    const ends = await findAssets(
      draft.base,
      wanted.flatMap((edge) => [edge[0], edge[1]]),
    );
    const edges = wanted.map(([, , fields], i): SimilarityEdge => {
      const [a, b] = [ends[2 * i]!, ends[2 * i + 1]!];
      return {
        id: edgeId(a, b),
        a: a.no,
        b: b.no,
        kind: 'COPY',
        status: 'PENDING',
        score: 0.7,
        method: 'test',
        version: '1',
        evidence: 'crop',
        ...fields,
      };
    });
    await draft.putEdges(edges);
    return { ids: edges.map(({ id }) => id) };
  });
  return ids;
}

export async function edgesOf(catalog: Catalog) {
  return (await allOf(listEdges(catalog))).sort((x, y) => (`${x.a} ${x.b}` < `${y.a} ${y.b}` ? -1 : 1));
}

export async function pairsOf(catalog: Catalog) {
  return (await edgesOf(catalog)).map(({ a, b }) => `${a} ${b}`);
}
