import type { Catalog } from '../../src/catalog/core/catalog.js';
import { loadSnapshot } from '../../src/catalog/core/snapshot.js';
import { viewOf } from '../../src/catalog/core/view.js';
import { ingest } from '../../src/catalog/ingest/ingest.js';
import { type ScanOptions, scan } from '../../src/catalog/scan/scan.js';
import { connectedSets } from '../../src/matching/connected-sets.js';
import { groupBy } from '../../src/model/batches.js';
import { aCatalog } from './catalogs.js';
import { aFolder } from './scratch.js';

type Files = Record<string, Uint8Array | string | Promise<Uint8Array>>;

/** A folder of files, of which some may still be being encoded. */
export async function aFolderOf(files: Files, name = 'data') {
  const entries = Object.entries(files).map(async ([path, content]) => [path, await content]);
  return aFolder(Object.fromEntries(await Promise.all(entries)), name);
}

/** Files named `prefix0.jpg` and on. */
export function numberedFiles(prefix: string, count: number, make: (i: number) => Promise<Uint8Array>): Files {
  return Object.fromEntries(Array.from({ length: count }, (_, i) => [`${prefix}${i}.jpg`, make(i)]));
}

/** Ingests the files into a new catalog, and scans it. */
export async function scanned(files: Files, options?: ScanOptions) {
  const [catalog, folder] = [await aCatalog(), await aFolderOf(files)];
  await ingest(catalog, folder, { infer: false });
  return { catalog, folder, result: await scan(catalog, options), ...(await findingsIn(catalog)) };
}

/** What scans have stored, with assets named by their paths. */
export async function findingsIn(catalog: Catalog) {
  const view = await viewOf(catalog);
  const snapshot = await loadSnapshot(view);
  const assets = snapshot.assets.filter((asset) => asset !== undefined);
  const nameOf = (no: number) => snapshot.assets[no]!.path ?? snapshot.assets[no]!.id;
  const edges = snapshot.edges.map((edge) => ({ ...edge, a: nameOf(edge.a), b: nameOf(edge.b) }));
  const links = await view.graph.getLinks(view.at, {
    nodes: assets.map(({ no }) => no),
    direction: 'out',
    kinds: ['scene'],
  });
  const joining = edges.filter(({ kind, status }) => status === 'CONFIRMED' && kind !== 'CONTAINS');
  return {
    edges,
    /** Each edge as "a b KIND STATUS", its ends in order. */
    lines: edges.map(({ a, b, kind, status }) => [...[a, b].sort(), kind, status].join(' ')).sort(),
    /** The sets that confirmed edges join. */
    groups: connectedSets(joining.map(({ a, b }) => [a, b]))
      .map((set) => set.sort())
      .sort(),
    scenes: [...groupBy(links, ({ to }) => to)].map(([no, members]) => ({
      key: snapshot.entities[no]!.key,
      members: members.map(({ from }) => nameOf(from)).sort(),
      statuses: [...new Set(members.map(({ status }) => status))],
    })),
    states: Object.fromEntries(assets.map(({ no, scan: state }) => [nameOf(no), state])),
  };
}
