import { describe, expect, it } from '@jest/globals';
import { link } from '../../../src/catalog/grouping/links.js';
import {
  createSplit,
  diffExports,
  diffSplits,
  freezeSplit,
  listLabelGuides,
  readLabelGuide,
  setLabelGuide,
  whyPlaced,
} from '../../../src/catalog/splits/index.js';
import { aFile } from '../../support/scratch.js';
import { aCatalogOf, deliver, manifestOf, patients } from '../../support/split-tables.js';

const refusedAs = (code: string) => expect.objectContaining({ code });
const BY = { by: 'tester' };

async function aDraft(rows = patients(20), options = {}) {
  const catalog = await aCatalogOf(rows);
  await createSplit(catalog, 'main', options);
  return { catalog, ...(await manifestOf(catalog, 'main')) };
}

describe('freezeSplit', () => {
  it('fixes the manifest as of head, whatever happens afterwards', async () => {
    const { catalog } = await aDraft();
    await deliver(
      catalog,
      patients(21, 0, () => ({ license: 'CC0' })),
    );
    const { checksum, warnings } = await freezeSplit(catalog, 'main');
    const frozen = await manifestOf(catalog, 'main');
    expect(frozen.header).toMatchObject({ checksum, split: { state: 'FROZEN' }, excludedAssets: 2 });
    expect([frozen.lines[0].license, frozen.where['p20-0'], warnings.length]).toEqual(['CC0', '-not_added', 1]);

    await deliver(
      catalog,
      patients(10, 0, () => ({ label: 'other' })),
    );
    expect(await freezeSplit(catalog, 'main')).toMatchObject({ checksum, alreadyFrozen: true });
    expect(await manifestOf(catalog, 'main')).toMatchObject({ text: frozen.text, header: frozen.header });
  });

  it('refuses a leak that appeared after the draft, and takes up a merge within one partition', async () => {
    const { catalog, firstIn, lines } = await aDraft();
    const [a, , b] = lines.filter(({ partition }) => partition === 'train');
    await link(catalog, [{ from: a.id, to: b.id }], BY);
    expect((await freezeSplit(catalog, 'main')).split.partitions[0]!.groups).toBe(15);

    await createSplit(catalog, 'next', { extend: 'main' });
    await link(catalog, [{ from: a.id, to: firstIn('test') }], BY);
    await expect(freezeSplit(catalog, 'next', { allow: ['unread'] })).rejects.toEqual(refusedAs('SPLIT_LEAKS'));
  });

  it('refuses what is unresolved until it is waived, and records the waiver', async () => {
    const { catalog } = await aDraft([...patients(20), { id: 'anonymous', label: 'ill' }]);
    await expect(freezeSplit(catalog, 'main')).rejects.toMatchObject({
      code: 'SPLIT_UNRESOLVED',
      remedy: expect.stringContaining('--allow missing-identity'),
    });
    await freezeSplit(catalog, 'main', { allow: ['missing-identity'] });
    expect((await manifestOf(catalog, 'main')).header.waivers).toEqual(['missing-identity']);
  });

  it('refuses missing required fields', async () => {
    await expect(freezeSplit((await aDraft()).catalog, 'main', { require: ['consent'] })).rejects.toEqual(
      refusedAs('MISSING_FIELDS'),
    );
  });

  it.each([
    ['gone', patients(19, 0, () => ({ consent: 'yes' }))],
    ['withdrawn consent', patients(20, 0, (patient) => ({ consent: patient ? 'yes' : 'no' }))],
  ])('refuses a draft with assets that have %s', async (_, rows) => {
    const { catalog } = await aDraft(
      patients(20, 0, () => ({ consent: 'yes' })),
      { consents: ['yes'] },
    );
    await deliver(catalog, rows);
    await expect(freezeSplit(catalog, 'main')).rejects.toEqual(refusedAs('STALE_SPLIT'));
  });

  it("freezes a collection's own partitions, which can then be ingested again and extended", async () => {
    const rows = patients(20, 0, (patient) => ({ split: patient < 16 ? 'train' : 'test' }));
    const catalog = await aCatalogOf(rows);
    const { checksum } = await freezeSplit(catalog, 'data');
    await deliver(catalog, rows);
    expect((await manifestOf(catalog, 'data')).header.checksum).toBe(checksum);
    await deliver(catalog, patients(5, 20), 'later');
    const { split } = await createSplit(catalog, 'data', { extend: 'data', all: true });
    expect(split.partitions.map(({ assets }) => assets)).toEqual([40, 10]);
  });
});

describe('a label guide', () => {
  const guide = { classes: [{ name: 'ill', anchors: ['p1-0'] }, { name: 'well' }], rules: ['Judge the lesion alone.'] };

  it('is versioned by its content, and recorded by a freeze', async () => {
    const { catalog } = await aDraft();
    const { guide: first } = await setLabelGuide(catalog, 'skin', guide);
    await setLabelGuide(catalog, 'skin', { ...guide, classes: guide.classes.toReversed() });
    await freezeSplit(catalog, 'main');
    await setLabelGuide(catalog, 'skin', { ...guide, rules: [] });
    expect((await listLabelGuides(catalog)).map(({ version }) => version)).toEqual([2]);
    expect((await manifestOf(catalog, 'main')).header.labelGuide).toEqual({
      name: 'skin',
      version: 1,
      sha256: first.sha256,
    });
  });

  it('must name assets that exist, and be chosen among several', async () => {
    const { catalog } = await aDraft();
    await expect(setLabelGuide(catalog, 'a', { classes: [{ name: 'ill', anchors: ['p99'] }] })).rejects.toEqual(
      refusedAs('UNKNOWN_ASSET'),
    );
    await setLabelGuide(catalog, 'a', guide);
    await setLabelGuide(catalog, 'b', { classes: [{ name: 'ill' }] });
    await expect(freezeSplit(catalog, 'main')).rejects.toEqual(refusedAs('UNKNOWN_GUIDE'));
    expect((await freezeSplit(catalog, 'main', { labelGuide: 'b' })).warnings).toEqual([
      'The label guide "b" does not define well.',
    ]);
  });

  it('is read from YAML with its names as text, and a misspelt key is refused', async () => {
    const { classes } = await readLabelGuide(aFile('g.yaml', '\ufeffclasses:\r\n  - name: 007\r\n  - name: no\r\n'));
    expect(classes.map(({ name }) => name)).toEqual(['007', 'no']);
    await expect(readLabelGuide(aFile('g.json', '{"classes": [{"name": "a", "anchor": []}]}'))).rejects.toEqual(
      refusedAs('INVALID_GUIDE'),
    );
  });
});

describe('diff', () => {
  it('lists what was added, removed, moved, relabelled and replaced, between versions and exports alike', async () => {
    const rows = patients(20);
    const { catalog, firstIn, where } = await aDraft(rows);
    await freezeSplit(catalog, 'main');
    const [gone, changed] = [firstIn('train'), firstIn('val')];
    const edited = rows
      .filter(({ id }) => id !== gone)
      .map((row) => (row.id === changed ? { ...row, label: 'odd', sha256: 'ab'.repeat(32) } : row));
    await deliver(catalog, [...edited, { id: 'new', identity: 'new', label: 'ill' }]);
    await createSplit(catalog, 'main', { extend: 'main', grow: 'train', exclude: [gone.replace('-0', '-1')] });

    const diff = await diffSplits(catalog, 'main@1', 'main');
    expect(diff).toEqual({
      from: 'main@1',
      to: 'main@2',
      added: [{ id: 'new', partition: 'train' }],
      removed: [{ id: gone, partition: 'train' }],
      moved: [{ id: gone.replace('-0', '-1'), from: 'train', to: null, exclusion: 'listed' }],
      relabelled: [{ id: changed, partition: where[changed], from: [expect.any(String)], to: ['odd'] }],
      reannotated: [],
      replaced: [{ id: changed, partition: 'val' }],
      unchanged: 37,
    });
    const [first, second] = [await manifestOf(catalog, 'main@1'), await manifestOf(catalog, 'main@2')];
    expect(await diffExports(first.dir, second.dir)).toEqual(diff);
    expect(await diffSplits(catalog, { dir: first.dir }, 'main')).toEqual(diff);
  });
});

describe('whyPlaced', () => {
  const rows = patients(20, 0, (patient) => ({
    site: patient < 15 ? 'north' : 'south',
    captured_at: patient < 15 ? '2023-01-01' : '2024-02-02',
  }));

  it.each([
    [{}, 'balance', /dealt its group of 2 assets/, 'identity:p19'],
    [{ pins: [{ id: 'p19-1', partition: 'test' }] }, 'pin', /p19-1, which was pinned to test/, 'p19-1'],
    [
      { salt: 'x', ratios: { train: 50, test: 50 } },
      'hash',
      /identity:p19, hashes to 0\.\d{6} with the salt "x"/,
      'identity:p19',
    ],
    [{ cutoffs: { test: '2024-01-01' } }, 'cutoff', /captured at 2024-02-02.*from 2024-01-01/, 'identity:p19'],
    [{ domain: 'site', holdOut: ['south'] }, 'domain', /site:south, which is held out as test/, 'site:south'],
    [{ trainOnly: ['p19-1'] }, 'train_only', /p19-1, which is listed/, 'p19-1'],
  ])('names the rule and the path to what decided it: %j', async (options, code, sentence, end) => {
    const { catalog, where, lines } = await aDraft(rows, options);
    const { partition, group, reasons, changes } = await whyPlaced(catalog, 'p19-0', 'main');
    expect([partition, group, changes]).toEqual([where['p19-0'], lines.find(({ id }) => id === 'p19-0').group, []]);
    expect(reasons).toMatchObject([{ code, sentence: expect.stringMatching(sentence) }]);
    expect(reasons[0]!.steps.at(-1)!.to.id).toBe(end);
  });

  it('answers as of the freeze, back through the versions, and says what has changed since', async () => {
    const { catalog, firstIn } = await aDraft(rows);
    const [tested, trained] = [firstIn('test'), firstIn('train')];
    await freezeSplit(catalog, 'main');
    await createSplit(catalog, 'main', { extend: 'main' });
    await freezeSplit(catalog, 'main');
    const then = await whyPlaced(catalog, tested, 'main');
    expect(then.reasons.map(({ code, split }) => `${code} ${split.version}`)).toEqual(['inherited 2', 'balance 1']);

    await deliver(catalog, [
      ...rows.map((row) => (row.id === tested ? { ...row, label: 'odd' } : row)),
      { id: 'late', identity: 'x' },
    ]);
    await link(catalog, [{ from: trained, to: tested }], BY);
    await createSplit(catalog, 'main', { extend: 'main' });
    const now = await whyPlaced(catalog, tested, 'main@2');
    expect({ ...now, changes: [] }).toEqual(then);
    expect(now.changes.map(({ kind }) => kind)).toEqual(['leak', 'group', 'asset', 'version']);
    expect(now.changes[0]!.steps.at(-1)!.to.id).toBe(trained);
    expect((await whyPlaced(catalog, tested, 'main')).reasons[0]).toMatchObject({
      code: 'contaminated',
      cause: trained,
    });
    expect(await whyPlaced(catalog, 'late', 'main@2')).toMatchObject({
      group: null,
      sentence: expect.stringContaining('ingested later'),
    });
  });
});
