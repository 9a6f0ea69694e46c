import { describe, expect, it } from '@jest/globals';
import { aClinic } from '../graphql/clinic.js';
import { expectText, open, paramOf, visit } from './browser.js';

describe('why', () => {
  it('shows the path between two assets that were picked, at an address of its own', async () => {
    const server = await aClinic();
    const page = await open(server, '/why');
    await expectText(page, 'Pick two assets');
    await page.getByLabel('First asset').fill('0-cr');
    await page.getByRole('option', { name: 'p0-crop' }).waitFor();
    await page.keyboard.press('ArrowDown');
    await page.keyboard.press('Enter');
    await page.getByLabel('Second asset').fill('p0-');
    await page.getByRole('option', { name: 'p0-1' }).click();
    await expectText(page, 'In one group');

    await page.reload();

    await expectText(page.getByRole('list', { name: 'Path' }), 'test');
    const { steps } = (await server.ask('{ why(a: "p0-crop", b: "p0-1") { steps { to { entity { key } } } } }')).why;
    expect(await page.locator('.stop a').allInnerTexts()).toEqual(['p0-crop', 'p0-0', steps[1].to.entity.key, 'p0-1']);
  });

  it('leads from the pending copy that would join two assets to its review', async () => {
    const server = await aClinic();
    const page = await open(server, '/why', { a: 'p1-1', b: 'p3-1' });
    await expectText(page, 'In different groups');

    await page.getByRole('link', { name: 'Compare the pictures' }).first().click();

    await expectText(page, 'What it would merge');
    expect(paramOf(page, 'item')).toBe(server.edge);
  });

  it('says why an asset was held out, and what is wrong with one that is unknown', async () => {
    const server = await aClinic(20);
    await server.ask(
      'mutation { splitCreate(name: "v", options: { pins: [{ id: "p5-0", partition: "test" }] }) { revision } }',
    );
    const page = await open(server, '/why', { ask: 'placed', a: 'p5-crop', split: 'v' });

    await expectText(page.getByRole('region', { name: 'Placement' }), /p5-crop.* test/);
    await expectText(page.getByRole('region', { name: 'Decided in v@1' }), /pinned/);

    await visit(page, '/why', { ask: 'placed', a: 'nobody', split: 'v' });
    await expectText(page.getByRole('alert'), /nobody/);
  });
});
