import { describe, expect, it } from '@jest/globals';
import { putAssets } from '../../src/catalog/ingest/put-assets.js';
import { createSplit } from '../../src/catalog/splits/create-split.js';
import { freezeSplit } from '../../src/catalog/splits/freeze-split.js';
import { verifyExport } from '../../src/catalog/splits/verify-export.js';
import { aFolder } from '../support/scratch.js';
import { aServer } from '../support/server.js';
import { aClinic, clinicAssets } from './clinic.js';

const PREVIEW = `query ($options: SplitInput) {
  splitPreview(options: $options) {
    partitions { name assets domain } labels { label counts } exclusions { reason meaning assets }
    weakerClaim before { partitions { name } }
  }
}`;
const names = ({ partitions }) => partitions.map(({ name }) => name);

describe('splitPreview', () => {
  it('works out every strategy, and stores nothing', async () => {
    const { ask } = await aClinic(36);
    const preview = async (options) => (await ask(PREVIEW, { options })).splitPreview;
    const halves = ['train', 'test'].map((partition) => ({ partition, share: 50 }));

    const balanced = await preview({ ratios: halves, seed: 3, pins: [{ id: 'p5-0', partition: 'test' }] });
    expect(balanced.partitions.map(({ assets }) => assets)).toEqual([54, 54]);
    expect(balanced.labels[0]).toEqual({ label: 'even', counts: [27, 27] });
    expect(names(await preview({ strategy: 'K_FOLD', folds: 3 }))).toEqual(['fold0', 'fold1', 'fold2']);
    expect(names(await preview({ strategy: 'HASH', salt: 'pepper', ratios: halves }))).toEqual(['train', 'test']);
    expect(names(await preview({ cutoffs: [{ partition: 'test', start: '2024-10-01' }] }))).toEqual(['train', 'test']);
    expect((await preview({ domain: 'site' })).partitions.map(({ domain }) => domain)).toEqual([
      'site0',
      'site1',
      'site2',
    ]);
    const repair = await preview({ strategy: 'REPAIR', keep: 'TEST' });
    expect(names(repair.before)).toEqual(['train', 'test']);
    expect(repair.exclusions[0].meaning).toMatch(/partition/);
    expect(await ask('{ revision splits { id } }')).toEqual({ revision: 2, splits: [{ id: 'clinic@1' }] });
  });

  it('labels blocks as the weaker claim', async () => {
    const { ask, catalog } = await aServer();
    const frames = Array.from({ length: 400 }, (_, frame) => ({ id: `f${frame}`, recording: 'only', frame }));
    await putAssets(catalog, 'video', frames);
    const options = { strategy: 'BLOCKS', blockLength: 20, gap: 2, blockUnit: 'FRAMES' };
    expect((await ask(PREVIEW, { options })).splitPreview.weakerClaim).toMatch(/recording/);
  });

  it('refuses a partition that is given two shares', async () => {
    const { refusal } = await aClinic();
    const ratios = [80, 20].map((share) => ({ partition: 'train', share }));
    expect(await refusal(PREVIEW, { options: { ratios } })).toBe('REPEATED_NAME');
  });
});

describe('a split from draft to its second version', () => {
  it('is made, frozen with its guide, explained and compared', async () => {
    const { ask, catalog } = await aClinic(20);
    const made = await ask(`mutation {
      labelGuideSet(name: "parity", guide: {classes: [{name: "even", anchors: ["p0-0"]}, {name: "odd"}]}) {
        guide { version classes { name anchors } }
      }
      splitCreate(name: "v", options: {pins: [{id: "p2-0", partition: "test"}]}) {
        split { id state settings { strategy shares { share } } } plan { excludedAssets }
      }
      leaking: splitFreeze(name: "clinic") { userErrors { code } split { id } }
      splitFreeze(name: "v") { userErrors { code } split { state frozen { checksum labelGuide { name } } } }
    }`);
    expect(made.labelGuideSet.guide.classes[0]).toEqual({ name: 'even', anchors: ['p0-0'] });
    expect(made.splitCreate.split).toMatchObject({ id: 'v@1', state: 'DRAFT', settings: { strategy: 'BALANCED' } });
    expect(made.leaking).toEqual({ userErrors: [{ code: expect.any(String) }], split: null });
    expect(made.splitFreeze.split).toMatchObject({ state: 'FROZEN', frozen: { labelGuide: { name: 'parity' } } });

    const [first, ...others] = clinicAssets(21);
    await putAssets(catalog, 'clinic', [{ ...first!, labels: ['odd'] }, ...others]);
    await createSplit(catalog, 'v', { extend: 'v@1', grow: 'train' });
    const { split, splitDiff, whyPlaced, labelGuides } = await ask(`{
      labelGuides { name }
      split(name: "v") { versions { id state } extends { id } }
      splitDiff(from: "v@1", to: "v@2") {
        unchanged
        added: differences(kind: ADDED) { nodes { partition asset { id } } }
        differences { totalCount nodes { kind id fromLabels labels } }
      }
      whyPlaced(asset: "p2-crop", split: "v@2") {
        partition asset { id } split { id } reasons { code split { id } cause steps { sentence } }
      }
    }`);
    expect(labelGuides).toEqual([{ name: 'parity' }]);
    expect(split).toEqual({
      versions: [
        { id: 'v@1', state: 'FROZEN' },
        { id: 'v@2', state: 'DRAFT' },
      ],
      extends: { id: 'v@1' },
    });
    expect(splitDiff.added.nodes[0]).toEqual({ partition: 'train', asset: { id: 'p20-0' } });
    expect(splitDiff.differences.totalCount).toBe(4);
    expect(splitDiff.differences.nodes[3]).toEqual({
      kind: 'RELABELLED',
      id: 'p0-0',
      fromLabels: ['even'],
      labels: ['odd'],
    });
    expect(whyPlaced).toMatchObject({ partition: 'test', asset: { id: 'p2-crop' }, split: { id: 'v@2' } });
    expect(whyPlaced.reasons.map(({ code, split }) => `${code} ${split.id}`)).toEqual(['inherited v@2', 'pin v@1']);
  });
});

describe('downloads', () => {
  // The larger one is made in another process.
  it.each([20, 1_700])('gives a manifest of %i patients that verifies offline', async (patients) => {
    const { ask, get, catalog } = await aClinic(patients);
    await createSplit(catalog, 'v');
    const { checksum } = await freezeSplit(catalog, 'v');
    const { split } = await ask(`{ split(name: "v") {
      lines: downloadUrl(file: MANIFEST_JSONL) header: downloadUrl(file: MANIFEST_HEADER_JSON)
    } }`);
    const [lines, header] = [await get(split.lines), await get(split.header)];
    expect(lines.headers['content-disposition']).toBe('attachment; filename="manifest.jsonl"');
    expect(lines.text.trimEnd().split('\n')).toHaveLength(patients * 3);
    const dir = aFolder({ 'manifest.jsonl': lines.bytes, 'manifest.header.json': header.bytes });
    expect(await verifyExport(dir, { expect: checksum })).toMatchObject({ problems: [] });
  });

  it('gives the report and the public files, and a status for what it cannot', async () => {
    const { get } = await aClinic();
    expect((await get('/download/report.html?split=clinic')).text).toMatch(/^<!doctype html>/i);
    expect((await get('/download/audit.json?split=clinic')).json.verdict).toBe('leaking');
    expect((await get('/download/assets.jsonl?split=clinic')).text).not.toContain('p0-0');
    expect((await get('/download/manifest.jsonl?split=nope')).status).toBe(404);
    expect((await get('/download/graph.sqlite?split=clinic')).status).toBe(400);
  });
});
