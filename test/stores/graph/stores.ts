import { afterEach } from '@jest/globals';
import type { Asset } from '../../../src/model/asset.js';
import type { Link } from '../../../src/model/link.js';
import type { Changes, GraphStore, Lease } from '../../../src/stores/graph-store.js';
import { openGraphStore, servicesFromEnvironment } from '../../../src/stores/open-stores.js';
import { scratchPath } from '../../support/scratch.js';

export const services = servicesFromEnvironment(process.env);
export const ENGINE = services ? 'Neo4j' : 'SQLite';
export const ALL = { limit: 100_000 };
export const NOTE = { label: 'Note' };

const opened: GraphStore[] = [];
afterEach(async () => {
  for (const store of opened.splice(0)) await store.close();
});

export async function aStore(dir = scratchPath(), on = services) {
  const store = await openGraphStore({ dir, services: on });
  opened.push(store);
  return store;
}

export function aLease(holder = 'writer', more: Partial<Lease> = {}): Lease {
  return { name: 'catalog', holder, ttlMs: 600_000, ...more };
}

export function anAsset(no: number, more: Partial<Asset> = {}): Asset {
  return { no, id: `asset-${no}`, type: 'IMAGE', collection: 'data', ...more };
}

export function aLink(from: number, to: number, more: Partial<Link> = {}): Link {
  return { from, to, kind: 'derived_from', status: 'CONFIRMED', origin: { type: 'USER', source: 'me' }, ...more };
}

export function aRevision(number: number, nodeCount: number) {
  return { number, nodeCount, at: '2025-01-01T00:00:00.000Z', action: `change ${number}`, touched: [0] };
}

/** Publishes the batches as the next revision. */
export async function commit(store: GraphStore, ...batches: Changes[]) {
  const lease = aLease();
  await store.acquireLease(lease);
  await store.undoUnpublished(lease);
  const head = await store.getHead();
  const added = batches.flatMap(({ newAssets = [], newEntities = [] }) => [...newAssets, ...newEntities]).length;
  for (const batch of batches) await store.write(lease, head.number + 1, batch);
  await store.publish(lease, aRevision(head.number + 1, head.nodeCount + added));
  await store.releaseLease(lease);
}
