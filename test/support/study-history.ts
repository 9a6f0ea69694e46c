import { join } from 'node:path';
import type { Catalog } from '../../src/index.js';
import * as unseen from '../../src/index.js';
import { writeStudy } from './made-up-study.js';

/**
 * Gives a catalog some of everything that it can store, before and after freezing the split `v1`. Writes the study
 * into `dir`, and that split's manifest into `dir/manifest`.
 */
export async function writeStudyHistory(catalog: Catalog, dir: string) {
  const { root, table } = await writeStudy(dir);
  const [by, reviewer] = ['generator', 'generator'];
  await unseen.ingest(catalog, root, { table });
  await unseen.scan(catalog);
  const [copy] = await catalog.graph.listEdges(2, { kinds: ['COPY'] }, { limit: 1 });
  await unseen.review(catalog, [{ subject: copy!.id, verdict: 'reject', reason: 'a first look' }], { reviewer });
  await unseen.review(catalog, [{ subject: copy!.id, verdict: 'accept', reason: 'a second look' }], { reviewer });
  const crop = { from: 'study/train/6.jpg', to: 'study/train/4.jpg' };
  await unseen.link(catalog, [{ ...crop, operation: 'crop' }], { by });
  await unseen.defineClaim(catalog, { name: 'sites', add: ['site'] });
  await unseen.setLabelGuide(catalog, 'shapes', { classes: [{ name: 'disc' }, { name: 'ring' }] });
  await unseen.createSplit(catalog, 'v1', { ratios: { train: 75, test: 25 } });
  await unseen.freezeSplit(catalog, 'v1');
  await unseen.exportSplit(catalog, 'v1', { format: 'manifest', out: join(dir, 'manifest') });

  await unseen.recordUse(catalog, 'v1', { action: 'fit', what: 'a-model', partitions: ['train'] });
  await unseen.unlink(catalog, [crop], { by });
  await unseen.putAssets(catalog, 'visits', [{ id: 'visit-1' }, { id: 'visit-2' }, { id: 'withdrawn' }]);
  await unseen.forget(catalog, ['withdrawn']);
  const vectors = [1, 2].map((no) => ({ id: `visit-${no}`, vector: [1, no / 10] }));
  await unseen.putVectors(catalog, vectors, { space: 'plane', minScore: 0.9 });
  // Revoked, so that its secret opens nothing.
  await unseen.addToken(catalog, 'a-program', 'reader');
  await unseen.revokeToken(catalog, 'a-program');
}
