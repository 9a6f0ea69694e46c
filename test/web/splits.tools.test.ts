import { readFileSync } from 'node:fs';
import { describe, expect, it } from '@jest/globals';
import { putAssets } from '../../src/catalog/ingest/put-assets.js';
import { aClinic, clinicAssets } from '../graphql/clinic.js';
import { aServedCatalog, aServer } from '../support/server.js';
import { expectText, open, paramOf } from './browser.js';

const FROZEN = 'query ($name: String!) { split(name: $name) { state frozen { checksum waivers } } }';

describe('splits', () => {
  it('previews, creates, freezes, downloads and compares a split', async () => {
    const server = await aClinic(20);
    const page = await open(server, '/splits/new');
    await page.getByLabel('Name').fill('release');
    for (const [field, share] of Object.entries({ 'Train %': '75', 'Val %': '0', 'Test %': '25' })) {
      await page.getByLabel(field).fill(share);
    }
    await page.getByRole('img', { name: 'train 45, test 15' }).waitFor();
    expect((await server.ask(FROZEN, { name: 'release' })).split).toBeNull();

    await page.getByRole('button', { name: 'Create draft' }).click();
    await page.getByRole('button', { name: 'Freeze' }).click();
    await expectText(page.getByRole('dialog'), /^Clean$/);
    await page.getByRole('button', { name: 'Freeze for good' }).click();
    await expectText(page, /^Frozen$/);

    await expectText(page, (await server.ask(FROZEN, { name: 'release' })).split.frozen.checksum);
    const [download] = await Promise.all([page.waitForEvent('download'), page.getByText('manifest.jsonl').click()]);
    expect(
      readFileSync(await download.path(), 'utf8')
        .trim()
        .split('\n'),
    ).toHaveLength(60);

    await page.getByRole('link', { name: 'Compare' }).click();
    const diff = '{ splitDiff(from: "clinic", to: "release") { differences(kind: MOVED) { totalCount } } }';
    await expectText(page, `Moved ${(await server.ask(diff)).splitDiff.differences.totalCount}`);
  });

  it('takes pins, exclusions and licences, and keeps the lists out of the address', async () => {
    const catalog = await aServedCatalog();
    const assets = clinicAssets(20).map((asset) => ({ ...asset, license: asset.id === 'p9-1' ? 'private' : 'CC0' }));
    await putAssets(catalog, 'clinic', assets);
    const server = await aServer(catalog);
    const page = await open(server, '/splits/new', { name: 'release' });
    await page.getByText('Pins, exclusions and licences').click();
    await page.getByRole('textbox', { name: /^Pins/ }).fill('test = p2-0\n\nval=identity:MRN7004');
    await page.getByRole('textbox', { name: /^Leave out/ }).fill('p6-1');
    await page.getByLabel('Allowed licences').fill('CC0,');
    expect(page.url()).not.toContain('p6-1');

    await page.getByRole('button', { name: 'Create draft' }).click();

    await expectText(page.getByRole('region', { name: 'How it was made' }), 'CC0');
    const placed = '{ membership(split: "release", ids: ["p2-1", "p4-0", "p6-1", "p9-1", "p6-0"]) { partitions } }';
    expect((await server.ask(placed)).membership.partitions).toEqual(['test', 'val', null, null, 'train']);
  });

  it('previews a repair that keeps the chosen side whole, or says why there is none', async () => {
    const page = await open(await aClinic(), '/splits/new', { strategy: 'REPAIR' });
    await page.getByRole('img', { name: /^train \d+, test 7$/ }).waitFor();

    await page.getByLabel('Side that stays whole').selectOption('Training');

    await expectText(page.getByRole('alert'), /A repair that keeps train .* would leave no even in test/);
    expect(paramOf(page, 'keep')).toBe('TRAIN');
  });

  it('offers no freeze of a split that leaks', async () => {
    const page = await open(await aClinic(), '/split', { split: 'clinic' });
    await page.getByRole('button', { name: 'Freeze' }).click();

    await expectText(page, 'A split that leaks cannot be frozen.');
    expect(await page.getByRole('button', { name: 'Freeze for good' }).isDisabled()).toBe(true);
  });

  it('freezes an unresolved split only with a waiver, which is recorded', async () => {
    const catalog = await aServedCatalog();
    await putAssets(catalog, 'clinic', [...clinicAssets(8).slice(3), { id: 'anonymous', partition: 'test' }]);
    const server = await aServer(catalog);
    const page = await open(server, '/split', { split: 'clinic' });
    await page.getByRole('button', { name: 'Freeze' }).click();
    const confirm = page.getByRole('button', { name: 'Freeze for good' });
    await expectText(page, /^Unresolved$/);
    expect(await confirm.isDisabled()).toBe(true);

    await page.getByLabel('Waive missing-identity').check();
    await confirm.click();

    await expectText(page.getByRole('region', { name: 'Freeze' }), 'missing-identity');
    expect((await server.ask(FROZEN, { name: 'clinic' })).split.frozen.waivers).toEqual(['missing-identity']);
  });
});
