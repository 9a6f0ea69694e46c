import { copyFileSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, it } from '@jest/globals';
import { auditSplit } from '../../../src/catalog/audit/audit.js';
import { ingest } from '../../../src/catalog/ingest/ingest.js';
import { freezeSplit } from '../../../src/catalog/splits/freeze-split.js';
import { picturesAt } from '../../support/datasets.js';
import { ingested } from '../../support/reading.js';

describe('a file that changes after the ingest', () => {
  it('is never called clean or frozen, and its leak shows at the next ingest', async () => {
    const { catalog, root } = await ingested(await picturesAt(['train/a.jpg', 'test/b.jpg']));
    expect((await auditSplit(catalog, 'data')).verdict).toBe('clean');
    copyFileSync(join(root, 'test/b.jpg'), join(root, 'train/a.jpg'));
    const refusal = { code: 'SOURCE_CHANGED', message: expect.stringContaining('a.jpg') };
    await expect(auditSplit(catalog, 'data')).rejects.toMatchObject(refusal);
    await expect(freezeSplit(catalog, 'data')).rejects.toMatchObject(refusal);
    await ingest(catalog, root);
    expect((await auditSplit(catalog, 'data')).verdict).toBe('leaking');
  });

  it('is not one that is merely out of reach, and does not disturb a frozen split', async () => {
    const { catalog, root } = await ingested(await picturesAt(['train/a.jpg', 'train/c.jpg', 'test/b.jpg']));
    await auditSplit(catalog, 'data');
    rmSync(join(root, 'train/c.jpg'));
    await freezeSplit(catalog, 'data');
    copyFileSync(join(root, 'test/b.jpg'), join(root, 'train/a.jpg'));
    expect((await auditSplit(catalog, 'data')).verdict).toBe('clean');
  });
});
