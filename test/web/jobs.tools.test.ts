import { describe, expect, it } from '@jest/globals';
import { aFolder } from '../support/scratch.js';
import { aServer, holdCatalog } from '../support/server.js';
import { expectText, open } from './browser.js';

describe('jobs', () => {
  it('show their progress, can be cancelled, and bring the other views up to date', async () => {
    const mediaRoots = [aFolder({ 'rows.csv': 'id,identity,split\na,1,train\nb,1,test\n' })];
    const server = await aServer(undefined, { mediaRoots });
    const release = await holdCatalog(server.catalog);
    const page = await open(server, '/jobs');
    const latest = page.getByRole('article').first();
    await page.getByLabel('Folder or table on the server').fill('rows.csv');
    await page.keyboard.press('Enter');
    await latest.getByRole('progressbar').waitFor();

    await latest.getByRole('button', { name: 'Cancel' }).click();
    await expectText(latest, 'Cancelled');
    await release();
    expect(await server.ask('{ revision }')).toEqual({ revision: 0 });

    await page.getByRole('button', { name: 'Ingest' }).click();
    await expectText(latest, 'Ingested 2 assets');
    await page.getByRole('link', { name: 'Overview' }).click();
    await expectText(page, /^Leaking$/);
  });
});
