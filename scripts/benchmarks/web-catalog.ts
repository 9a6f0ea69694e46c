import { openCatalog } from '../../src/catalog/core/catalog.js';
import { writeRevision } from '../../src/catalog/core/draft.js';
import { findAssets } from '../../src/catalog/core/nodes.js';
import { ingest } from '../../src/catalog/ingest/ingest.js';
import { createSplit } from '../../src/catalog/splits/index.js';
import { edgeId, type SimilarityEdge } from '../../src/model/edge.js';
import { groupId } from '../../src/model/group.js';
import { seededRandom } from '../../src/model/random.js';
import { assetIdAt, writeLineageTable } from './lineage-table.js';

/** Records with lineage, in two splits. One in ten is in a copy that was found later, and a fifth of those are confirmed. */
export async function makeCatalog(dir: string, assets: number): Promise<void> {
  writeLineageTable(`${dir}.csv`, assets);
  const catalog = await openCatalog({ dir, services: null });
  await ingest(catalog, `${dir}.csv`, {});
  await createSplit(catalog, 'main', {});
  await createSplit(catalog, 'other', { seed: 2 });
  await writeRevision(catalog, { action: 'scan' }, async (draft) => {
    const random = seededRandom(1);
    const ids = Array.from({ length: assets / 10 }, (_, i) => assetIdAt(assets / 2 + i * 5));
    const ends = await findAssets(draft.base, ids);
    const found = { kind: 'COPY', method: 'made-up', version: '1', evidence: 'cropped' } as const;
    const edges = ends.splice(ends.length / 2).map((b, i): SimilarityEdge => {
      const status = i % 5 === 0 ? 'CONFIRMED' : 'PENDING';
      return { ...found, id: edgeId(ends[i]!, b!), a: ends[i]!.no, b: b!.no, status, score: 0.5 + random() / 2 };
    });
    await draft.putEdges(edges);
    return {};
  });
  await catalog.close();
}

/** A view's address in that catalog, and what is on the page once it shows its content. */
export type OpenedView = [name: string, address: string, shown: string];

/** The first tenth of the assets are one recording. The views that start work on the whole catalog come last. */
export function viewsOf(assets: number): OpenedView[] {
  const [first, second, last] = [0, assets / 10 - 1, assets - 1].map(assetIdAt);
  const oldest = Array.from({ length: assets / 10 }, (_, i) => assetIdAt(i)).sort()[0]!;
  const largest = `/group?id=${groupId(oldest)}`;
  return [
    ['Review', '/review', '.decision'],
    ['Score band', '/review?tab=bands&band=COPY,made-up,1,PENDING,0.75', '.scene .tile'],
    ['Assets', '/assets', '.tile'],
    ['Assets, searched', `/assets?q=${last}`, '.tile'],
    ['Asset', `/asset?id=${first}`, '.chain li'],
    ['Entity: the recording', '/entity?id=recording:r0', 'main:has(.chain li) .tile'],
    ['Groups', '/groups', '.tile'],
    ['Largest group: its members', largest, '.tile'],
    ['Largest group: its graph', largest, '.graph-canvas[aria-busy=false]'],
    ['Why, of two assets', `/why?a=${first}&b=${second}`, '.path'],
    ['Why, in a split', `/why?ask=placed&a=${last}`, '[aria-label=Placement]'],
    ['The same, in the largest group', `/why?ask=placed&a=${first}`, '[aria-label=Placement]'],
    ['Splits', '/splits', 'tbody tr'],
    ['Split', '/split?split=main', '.download'],
    ['Compare', '/splits/compare?split=other', 'tbody tr'],
    ['Jobs', '/jobs', '[aria-label="Latest jobs"] .state strong'],
    ['Explorer', '/explorer', '.editor'],
    ['Overview', '/', 'main:has([aria-label="Group sizes"] li) [aria-label=Findings]'],
    ['Leaked', '/leaked', '.tile'],
    ['New split, with its preview', '/splits/new', '[aria-label=Preview]'],
  ];
}
