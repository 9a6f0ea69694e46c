import { batchesOf } from '../../model/batches.js';
import { marksOfAssets, marksOfEntities } from '../facets.js';
import type { Changes, Lease } from '../graph-store.js';
import { changeAssets, createAssets } from './asset-writes.js';
import { saveMarks } from './blocks.js';
import { putDocuments } from './documents.js';
import { putEdges, retireEdges } from './edges.js';
import { createEntities } from './entities.js';
import { createLinks, retireLinks } from './link-writes.js';
import { createPlacements } from './placements.js';
import { MATCH_CATALOG, type Scope } from './scope.js';
import type { Run } from './server.js';

const BULK_FIELDS = ['newEntities', 'newAssets', 'newLinks'] as const;
const ITEMS_PER_PART = 2_500;

/**
 * Writes one batch of a revision. A transaction keeps one of the server's cores busy, and only once we have encoded it,
 * so a large batch of new nodes or links goes as several at once.
 */
export async function writeChanges(scope: Scope, lease: Lease, revision: bigint, changes: Changes): Promise<void> {
  const parts = partsOf(changes);
  await scope.under(lease, async (run) => {
    await announce(run, changes);
    if (!parts) await apply(run, revision, changes);
  });
  const writes = (parts ?? []).map((part) => scope.alongside(lease, (run) => apply(run, revision, part)));
  // None may still be under way when the writer hears of a failure and gives up its lease.
  await Promise.allSettled(writes);
  await Promise.all(writes);
}

function partsOf(changes: Changes): Changes[] | undefined {
  const field = BULK_FIELDS.find((each) => (changes[each]?.length ?? 0) > ITEMS_PER_PART);
  if (!field || Object.keys(changes).length > 1) return undefined;
  return Array.from(batchesOf<unknown>(changes[field]!, ITEMS_PER_PART), (items) => ({ [field]: items }));
}

/** What the parts share: that there is a draft to undo, and the blocks that its new nodes lie in. */
async function announce(run: Run, { newEntities, newAssets }: Changes): Promise<void> {
  await run(`${MATCH_CATALOG} WHERE NOT coalesce(catalog.hasDraft, false) SET catalog.hasDraft = true`);
  if (newEntities?.length) await saveMarks(run, marksOfEntities(newEntities));
  if (newAssets?.length) await saveMarks(run, marksOfAssets(newAssets));
}

async function apply(run: Run, revision: bigint, changes: Changes): Promise<void> {
  if (changes.newEntities?.length) await createEntities(run, revision, changes.newEntities);
  if (changes.newAssets?.length) await createAssets(run, revision, changes.newAssets);
  if (changes.changedAssets?.length) await changeAssets(run, revision, changes.changedAssets);
  if (changes.retiredLinks?.length) await retireLinks(run, revision, changes.retiredLinks);
  if (changes.newLinks?.length) await createLinks(run, revision, changes.newLinks);
  if (changes.retiredEdges?.length) await retireEdges(run, revision, changes.retiredEdges);
  if (changes.edges?.length) await putEdges(run, revision, changes.edges);
  // Before documents, so that a split finds its partitions.
  if (changes.placements?.items.length) await createPlacements(run, revision, changes.placements);
  if (changes.documents?.length) await putDocuments(run, revision, changes.documents);
}
