// What the questions ask about: the same kinds of asset, in groups of the same sizes, whatever the size of the catalog.
import { writeRevision } from '../../../src/catalog/core/draft.js';
import { findAssets, findEntity } from '../../../src/catalog/core/nodes.js';
import { type Catalog, groupsOf } from '../../../src/index.js';
import { batchesOf, groupBy } from '../../../src/model/batches.js';
import { edgeId, type SimilarityEdge, type Status } from '../../../src/model/edge.js';
import { assetIdAt, chainRows } from '../lineage-table.js';

/** Of the table's rows: two sites take turns over a fifth, and edges join neighbours in the second half. */
const SITES = { start: 0.2, share: 0.2, rowsInTurn: 1_000 };
const COPIES = { start: 0.5, share: 0.05 };
const PENDING_COPIES = 100;
const USUAL_GROUP = { fewest: 4, most: 50 };

export type Pair = [string, string];

export interface Inputs {
  assets: number;
  /** The first and last asset of usual groups at one site. */
  usual: Pair[];
  /** The same at the other site. */
  elsewhere: Pair[];
  /** The IDs of edges between the first of two `usual` groups and the next. */
  reviewed: string[];
  /** The two ends of the longest chain of derivations. */
  chain: Pair;
}

/** Finds them in a catalog of the generated table. The first time, it adds the sites and the edges. */
export async function prepareInputs(catalog: Catalog, assets: number): Promise<Inputs> {
  const sited = idsFrom(assets * SITES.start, assets * SITES.share);
  const turns = [...batchesOf(sited, SITES.rowsInTurn)];
  const [usual, elsewhere] = [await usualGroupsIn(catalog, turns[0]!), await usualGroupsIn(catalog, turns[1]!)];
  const toReview = usual.slice(1).map(([id], i): Pair => [usual[i]![0], id]);
  await addEvidence(catalog, assets, turns, toReview);
  const [first, last] = chainRows(assets);
  const reviewed = toReview.map(([a, b]) => edgeId({ id: a }, { id: b }));
  return { assets, usual, elsewhere, reviewed, chain: [assetIdAt(first), assetIdAt(last)] };
}

function idsFrom(start: number, length: number): string[] {
  return Array.from({ length }, (_, i) => assetIdAt(start + i));
}

/** The groups at either end may go on outside these rows. */
async function usualGroupsIn(catalog: Catalog, ids: string[]): Promise<Pair[]> {
  const { groups } = await groupsOf(catalog, ids);
  return [...groupBy(ids.keys(), (i) => groups[i]).values()]
    .slice(1, -1)
    .filter(({ length }) => length >= USUAL_GROUP.fewest && length <= USUAL_GROUP.most)
    .map((rows) => [ids[rows[0]!]!, ids[rows.at(-1)!]!]);
}

/** Pictures would be needed to find edges, so they are written as a scan writes them. */
function addEvidence(catalog: Catalog, assets: number, turns: string[][], toReview: Pair[]): Promise<unknown> {
  return writeRevision(catalog, { action: 'add sites and edges' }, async (draft) => {
    if (await findEntity(draft.base, 'site:0')) return {};
    const sites = ['0', '1'].map((key) => ({ no: draft.nextNodeNo(), kind: 'site', key }));
    await draft.addEntities(sites);
    const nos = await draft.base.graph.findNodes(draft.base.at, 'asset', turns.flat());
    const link = { kind: 'site', origin: { type: 'USER', source: 'benchmark' }, status: 'CONFIRMED' } as const;
    await draft.addLinks(
      nos.map((no, i) => ({ ...link, from: no!, to: sites[Math.floor(i / SITES.rowsInTurn) % 2]!.no })),
    );

    const edgesOf = async (pairs: string[][], statusAt: (i: number) => Status): Promise<SimilarityEdge[]> =>
      Array.from(batchesOf(await findAssets(draft.base, pairs.flat()), 2), ([a, b], i) => ({
        ...{ id: edgeId(a!, b!), a: a!.no, b: b!.no, kind: 'COPY', status: statusAt(i), score: 0.9 },
        ...{ method: 'generated', version: '1', evidence: 'cropped' },
      }));
    const copies = [...batchesOf(idsFrom(assets * COPIES.start, 2 * assets * COPIES.share), 2)];
    await draft.putEdges(await edgesOf(copies, (i) => (i < PENDING_COPIES ? 'PENDING' : 'CONFIRMED')));
    await draft.putEdges(await edgesOf(toReview, () => 'REJECTED'));
    return {};
  });
}
