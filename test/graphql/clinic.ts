import type { Catalog } from '../../src/catalog/core/catalog.js';
import { writeRevision } from '../../src/catalog/core/draft.js';
import { findAssets } from '../../src/catalog/core/nodes.js';
import { type AssetInput, putAssets } from '../../src/catalog/ingest/put-assets.js';
import type { ServerOptions } from '../../src/graphql/index.js';
import { edgeId } from '../../src/model/edge.js';
import { aServedCatalog, aServer } from '../support/server.js';

export const patientKey = (p: number) => `MRN${7000 + p}`;

/**
 * Each patient has one visit with one recording of two frames, `pN-0` and `pN-1`, and a crop of the first, `pN-crop`.
 * Every fourth patient is in test, and so is the crop of patient 0, which leaks.
 */
export function clinicAssets(patients: number): AssetInput[] {
  return Array.from({ length: patients }, (_, p): AssetInput[] => {
    const common = { partition: p % 4 === 3 ? 'test' : 'train', labels: [p % 2 ? 'odd' : 'even'] };
    const frame = (n: number) => ({
      ...common,
      id: `p${p}-${n}`,
      frame: n,
      recording: `clip${p}`,
      session: `visit${p}`,
      identities: [patientKey(p)],
      site: `site${p % 3}`,
      capturedAt: `2024-${String((p % 12) + 1).padStart(2, '0')}-15`,
    });
    const crop = { ...common, id: `p${p}-crop`, derivedFrom: [`p${p}-0`], operation: 'crop' };
    return [frame(0), frame(1), p === 0 ? { ...crop, partition: 'test' } : crop];
  }).flat();
}

/** Adds a pending copy between each pair of assets, and gives the edges' IDs. */
export async function addPendingCopies(catalog: Catalog, pairs: [string, string][]) {
  const { ids } = await writeRevision(catalog, { action: 'scan' }, async (draft) => {
    const assets = await findAssets(draft.base, pairs.flat());
    const edges = pairs.map((_, i) => {
      const [a, b] = [assets[2 * i]!, assets[2 * i + 1]!];
      const evidence = { score: 0.9 - i / 1000, method: 'test', version: '1', evidence: 'mirrored' };
      return { id: edgeId(a, b), a: a.no, b: b.no, kind: 'COPY' as const, status: 'PENDING' as const, ...evidence };
    });
    await draft.putEdges(edges);
    return { ids: edges.map(({ id }) => id) };
  });
  return ids;
}

/** Adds a scene that awaits a verdict. */
export function addScene(catalog: Catalog, key: string, ids: string[]) {
  return writeRevision(catalog, { action: 'scan' }, async (draft) => {
    const scene = { no: draft.nextNodeNo(), kind: 'scene', key };
    const link = { kind: 'scene', to: scene.no, status: 'PENDING', origin: { type: 'SCAN', source: 'test' } } as const;
    await draft.addEntities([scene]);
    await draft.addLinks((await findAssets(draft.base, ids)).map((asset) => ({ ...link, from: asset!.no })));
    return {};
  });
}

/** A served clinic, as the collection and split `clinic`, with one pending copy from `p1-1` (train) to `p3-1` (test). */
export async function aClinic(patients = 8, options: ServerOptions = {}) {
  const catalog = await aServedCatalog();
  await putAssets(catalog, 'clinic', clinicAssets(patients));
  const [edge] = await addPendingCopies(catalog, [['p1-1', 'p3-1']]);
  return { ...(await aServer(catalog, options)), edge: edge! };
}
