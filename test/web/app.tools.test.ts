import { describe, expect, it } from '@jest/globals';
import { addToken } from '../../src/catalog/access/tokens.js';
import { putAssets } from '../../src/catalog/ingest/put-assets.js';
import { aClinic, clinicAssets } from '../graphql/clinic.js';
import { aCli } from '../support/cli.js';
import { blocksOf } from '../support/doc-examples.js';
import { aPhoto, asJpeg } from '../support/pictures.js';
import { aFolder } from '../support/scratch.js';
import { aServedCatalog, aServer } from '../support/server.js';
import { expectText, open, visit } from './browser.js';

describe('the web app', () => {
  it('shows file names and labels that contain markup as text, in every view', async () => {
    const [name, label] = ['<img src=x id=planted> 100%25 &amp; #?.jpg', '<b id=planted>bold'];
    const photo = await asJpeg(aPhoto(1));
    const unseen = aCli();
    await unseen('audit', aFolder({ [`train/${label}/a.jpg`]: photo, [`test/${label}/${name}`]: photo }));
    const server = await aServer(await aServedCatalog(unseen.catalog));
    const [edge] = (await server.ask('{ edges { nodes { id a { group { id } } } } }')).edges.nodes;
    const [id, other] = [`data/test/${label}/${name}`, `data/train/${label}/a.jpg`];
    const page = await open(server, '/');

    const views: [string, Record<string, string>][] = [
      ['/', { finding: 'identical.0' }],
      ['/leaked', {}],
      ['/review', { item: edge.id }],
      ['/assets', { q: '<img', label }],
      ['/group', { id: edge.a.group.id }],
      ['/why', { a: id, b: other }],
      ['/why', { ask: 'placed', a: id }],
      ['/asset', { id }],
    ];
    for (const [path, params] of views) {
      await visit(page, path, params);
      await expectText(page, name);
      await expectText(page, label);
      expect(await page.locator('#planted').count()).toBe(0);
    }
    expect(await page.title()).toBe(`${name} · Unseen`);
    await page.locator('.hero img').evaluate((image: any) => image.decode());
  });

  it('says in each view that an empty catalog is empty, and that the server is gone', async () => {
    const server = await aServer();
    const page = await open(server, '/');
    await expectText(page, 'This catalog is empty');
    const empty = {
      Review: 'Nothing awaits a verdict',
      Assets: 'No asset matches',
      Groups: 'No group',
      Splits: 'There are no splits',
      Jobs: 'No jobs yet',
    };
    for (const [name, text] of Object.entries(empty)) {
      await page.getByRole('link', { name, exact: true }).click();
      await expectText(page, text);
    }

    await visit(page, '/review');
    await expectText(page, empty.Review);
    await server.close();
    await page.getByRole('link', { name: 'Groups' }).click();

    await expectText(page.getByRole('alert'), 'The server did not answer.');
  });

  it('asks for a token where the server does, reviews in its name, and signs out', async () => {
    const server = await aClinic();
    const { token } = await addToken(server.catalog, 'second-reader', 'reviewer');
    await server.close();
    const page = await open(await aServer(server.catalog), '/review', { item: server.edge });
    await page.getByLabel('Token').fill('wrong');
    await page.keyboard.press('Enter');
    await expectText(page.getByRole('alert'), /token/);
    await page.getByLabel('Token').fill(token);
    await page.keyboard.press('Enter');

    await page.getByRole('button', { name: 'Reject' }).click();
    await expectText(page, 'Nothing awaits a verdict');
    await visit(page, '/review', { item: server.edge });
    await expectText(page, /Reject by second-reader/);

    await page.getByRole('button', { name: 'Sign out' }).click();
    await expectText(page, 'Sign in to Unseen');
  });

  it('leads from the verdict through a finding to an asset, its provenance and its group', async () => {
    const page = await open(await aClinic(), '/');
    await expectText(page.getByRole('region', { name: 'Verdict' }), /^Leaking$/);
    await expectText(page.getByRole('region', { name: 'Partitions by label' }), '1 leaked of');
    await expectText(page.getByRole('region', { name: 'Group sizes' }), '8 groups');

    await page.getByRole('region', { name: 'Findings' }).getByRole('button').first().click();
    await page
      .locator('.tiles')
      .getByRole('link', { name: /p0-crop/ })
      .click();
    await expectText(page.getByRole('region', { name: 'Provenance' }), /is derived from p0-0 by crop/);
    await page.getByRole('link', { name: '3 assets' }).click();

    await expectText(page.getByRole('list', { name: 'Legend' }), /train 2/);
    await expectText(page.getByRole('region', { name: 'Bridges' }), /p0-crop is derived from p0-0/);
  });

  it('fits each view into the width of a phone', async () => {
    const page = await open(await aClinic(), '/');
    await page.setViewportSize({ width: 360, height: 740 });
    const views = ['/', '/review', '/assets', '/groups', '/why', '/splits', '/splits/new', '/split', '/jobs'];
    for (const path of views) {
      await visit(page, path);
      await page.locator('main:has(h1):not(:has([aria-busy=true]))').waitFor();
      const overflowing = await page.evaluate(
        "[...document.querySelectorAll('.sidebar, .page-head, .page-body, .item')].filter((part) => part.scrollWidth > part.clientWidth).map((part) => part.className)",
      );
      expect([path, overflowing]).toEqual([path, []]);
    }
  });

  it('draws a group of 10,000, finds a member in it, and fetches the graph library only there', async () => {
    const catalog = await aServedCatalog();
    const frames = Array.from({ length: 10_000 }, (_, frame) => ({
      id: `f${frame}`,
      frame,
      recording: `r${frame % 2}`,
      session: 's',
    }));
    await putAssets(catalog, 'film', frames);
    const page = await open(await aServer(catalog), '/groups');
    const chunks = () =>
      page.evaluate(() =>
        performance
          .getEntries()
          .map(({ name }) => name)
          .join(),
      );
    await expectText(page, '10,000 assets');
    expect(await chunks()).not.toMatch(/group-graph|explorer/);

    await page.getByText('10,000 assets').click();
    await page.locator('.graph-canvas[aria-busy=false]').waitFor();
    await page.getByLabel('Find in the graph').fill('f9876');
    await page.keyboard.press('Enter');

    await expectText(page.getByRole('region', { name: 'Graph' }), 'f9876');
    await page.getByRole('application', { name: /10,003 nodes/ }).waitFor();
    await expectText(page, 'Joins 5,000 and 5,000');
    expect(await chunks()).toMatch(/group-graph/);
  });

  it('runs each query of the guide in the explorer, on the catalog at hand', async () => {
    const catalog = await aServedCatalog();
    await putAssets(catalog, 'clinic', clinicAssets(8));
    const page = await open(await aServer(catalog), '/explorer');
    const names = blocksOf('docs/graphql.md', 'graphql').flatMap((block) => /^query (\w+)/.exec(block)?.[1] ?? []);
    expect(names.length).toBeGreaterThan(3);

    for (const name of names) {
      await page.getByRole('button', { name, exact: true }).click();
      await page
        .getByRole('textbox', { name: 'Query' })
        .filter({ hasText: `query ${name}` })
        .press('Control+Enter');
      await expectText(page.getByRole('region', { name: 'Result' }), /^Answered/);
    }
  });
});
