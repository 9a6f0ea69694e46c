import { describe, expect, it } from '@jest/globals';
import { auditSplit } from '../../../src/catalog/audit/audit.js';
import { link } from '../../../src/catalog/grouping/links.js';
import { ingest } from '../../../src/catalog/ingest/ingest.js';
import {
  createSplit,
  freezeSplit,
  getSplit,
  listSplits,
  listSplitVersions,
} from '../../../src/catalog/splits/index.js';
import { aCatalog } from '../../support/catalogs.js';
import { aPhoto, asPng } from '../../support/pictures.js';
import { aFolder } from '../../support/scratch.js';
import { aCatalogOf, deliver, manifestOf, patients } from '../../support/split-tables.js';

const refusedAs = (code: string) => expect.objectContaining({ code });

describe('createSplit', () => {
  it('stores a draft that audits clean, and replaces it when run again', async () => {
    const catalog = await aCatalogOf(patients(20));
    await createSplit(catalog, 'main');
    const { split } = await createSplit(catalog, 'main', { seed: 7 });
    expect(await listSplits(catalog)).toEqual([split]);
    expect(split).toMatchObject({ version: 1, state: 'DRAFT', settings: { strategy: 'balanced', seed: 7 } });
    expect(await auditSplit(catalog, 'main')).toMatchObject({
      verdict: 'clean',
      partitions: { train: 32, val: 4, test: 4 },
    });
  });

  it('scans first, so that a copy under another name stays with its original', async () => {
    const pictures = await Promise.all([1, 2, 3].map((seed) => asPng(aPhoto(seed, 64, 48))));
    const catalog = await aCatalog();
    await ingest(
      catalog,
      aFolder(
        Object.fromEntries(
          pictures.flatMap((bytes, i) => [
            [`a${i}.png`, bytes],
            [`b${i}.png`, bytes],
          ]),
        ),
      ),
    );
    expect((await createSplit(catalog, 'main')).split.partitions.map(({ assets, groups }) => [assets, groups])).toEqual(
      new Array(3).fill([2, 1]),
    );
  });

  it('writes nothing in a dry run', async () => {
    const catalog = await aCatalogOf(patients(20));
    const { split, revision } = await createSplit(catalog, 'main', { dryRun: true });
    expect([split.partitions.length, revision, await listSplits(catalog)]).toEqual([3, 1, []]);
  });

  it('never replaces an imported or a frozen split', async () => {
    const catalog = await aCatalogOf(patients(20, 0, (patient) => ({ split: patient < 16 ? 'train' : 'test' })));
    await expect(createSplit(catalog, 'data')).rejects.toEqual(refusedAs('NAME_TAKEN'));
    await createSplit(catalog, 'main');
    await expect(createSplit(catalog, 'next', { extend: 'main' })).rejects.toEqual(refusedAs('NOT_FROZEN'));
    await freezeSplit(catalog, 'main');
    await expect(createSplit(catalog, 'main')).rejects.toEqual(refusedAs('SPLIT_FROZEN'));
    await createSplit(catalog, 'main', { extend: 'main' });
    await expect(createSplit(catalog, 'main')).rejects.toEqual(refusedAs('SPLIT_FROZEN'));
    await createSplit(catalog, 'main', { extend: 'main', grow: 'none' });
    expect((await listSplitVersions(catalog, 'main')).map(({ version, state }) => [version, state])).toEqual([
      [1, 'FROZEN'],
      [2, 'DRAFT'],
    ]);
    expect((await getSplit(catalog, 'main@1')).state).toBe('FROZEN');
  });

  it('asks which of several collections to split', async () => {
    const catalog = await aCatalogOf(patients(20));
    await deliver(catalog, patients(20, 20), 'more');
    await expect(createSplit(catalog, 'main')).rejects.toEqual(refusedAs('COLLECTION_NEEDED'));
    await expect(createSplit(catalog, 'main', { collections: ['mroe'] })).rejects.toEqual(
      refusedAs('UNKNOWN_COLLECTION'),
    );
    expect((await createSplit(catalog, 'one', { collections: ['more'] })).split.partitions[0]!.assets).toBe(32);
    expect((await createSplit(catalog, 'both', { all: true })).split.partitions[0]!.assets).toBe(64);
  });

  it('refuses a misspelt licence', async () => {
    const catalog = await aCatalogOf(patients(20, 0, () => ({ license: 'CC-BY-4.0' })));
    await expect(createSplit(catalog, 'main', { licenses: ['CC-BY'] })).rejects.toMatchObject({
      remedy: 'Choose from CC-BY-4.0.',
    });
  });

  it('holds out a renamed site under either name', async () => {
    const catalog = await aCatalogOf(
      patients(9, 0, (patient) => ({ site: ['north', 'old', 'renamed'][patient % 3]! })),
    );
    await link(catalog, [{ from: 'site:renamed', to: 'site:old', kind: 'same_as' }], { by: 'tester' });
    const { split } = await createSplit(catalog, 'main', { domain: 'site', holdOut: ['renamed'] });
    expect(split.partitions.map(({ assets }) => assets)).toEqual([6, 12]);
  });

  it('leaves out bridges in a split that then audits clean and can be frozen', async () => {
    const people = Array.from({ length: 200 }, (_, i) => ({ id: `a${i}`, identity: `p${i % 10}` }));
    const catalog = await aCatalogOf([
      ...people,
      ...Array.from({ length: 9 }, (_, i) => ({ id: `both${i}`, identity: `p${i}` })),
    ]);
    await link(
      catalog,
      Array.from({ length: 9 }, (_, i) => ({ from: `both${i}`, to: `identity:p${i + 1}` })),
      { by: 'tester' },
    );
    await createSplit(catalog, 'main', { excludeBridges: true });
    expect((await freezeSplit(catalog, 'main')).split.exclusions).toEqual([
      { reason: 'bridge', assets: expect.any(Number) },
    ]);
  });
});

describe('blocks', () => {
  const frames = Array.from({ length: 300 }, (_, frame) => ({ id: `f${frame}`, recording: 'clip', frame }));
  const nearestAcross = (where: Record<string, string>) => {
    const placed = frames.filter(({ id }) => !where[id]!.startsWith('-'));
    return Math.min(
      ...placed
        .slice(1)
        .flatMap(({ id, frame }, i) => (where[id] === where[placed[i]!.id] ? [] : frame - placed[i]!.frame)),
    );
  };

  it('split one recording with gaps, under a claim that is labelled as weaker', async () => {
    const catalog = await aCatalogOf([...frames, ...frames.map(({ id }) => ({ id: `${id}-crop`, derived_from: id }))]);
    await expect(createSplit(catalog, 'main')).rejects.toMatchObject({
      remedy: expect.stringContaining('--strategy blocks'),
    });
    await createSplit(catalog, 'main', { strategy: 'blocks' });
    expect(await auditSplit(catalog, 'main')).toMatchObject({
      verdict: 'clean',
      split: { weakerClaim: expect.any(String) },
    });
    expect((await auditSplit(catalog, 'main', { claim: 'recordings' })).verdict).toBe('leaking');

    await freezeSplit(catalog, 'main');
    const { where, header, lines } = await manifestOf(catalog, 'main');
    expect(nearestAcross(where)).toBe(6);
    for (const { id } of frames) expect(where[`${id}-crop`]).toBe(where[id]);
    expect(header).toMatchObject({
      claim: { name: 'blocks(identities)' },
      weakerClaim: expect.stringContaining('Weaker'),
    });
    expect(new Set(lines.filter(({ partition }) => partition).map(({ group }) => group)).size).toBe(10);
  });

  it('take their length and gap in frames or seconds, and keep a clip whole', async () => {
    const catalog = await aCatalogOf(frames.map((row) => ({ ...row, start: row.frame, end: row.frame + 2 })));
    await createSplit(catalog, 'frames', { blockLength: 10, gap: 20 });
    expect(nearestAcross((await manifestOf(catalog, 'frames')).where)).toBe(21);
    await createSplit(catalog, 'seconds', { blockLength: 10, gap: 20, blockUnit: 'seconds' });
    expect((await manifestOf(catalog, 'seconds')).where).toMatchObject({
      f8: expect.not.stringContaining('-'),
      f9: '-gap',
    });
  });

  it('are refused without positions', async () => {
    await expect(createSplit(await aCatalogOf(patients(9)), 'main', { strategy: 'blocks' })).rejects.toEqual(
      refusedAs('NO_POSITIONS'),
    );
  });
});

describe('growth', () => {
  it('keeps a renamed patient on one side, and a test asset in test after a version without it', async () => {
    const catalog = await aCatalogOf(patients(20));
    await createSplit(catalog, 'main');
    await freezeSplit(catalog, 'main');
    const first = await manifestOf(catalog, 'main');
    const tested = first.firstIn('test').split('-')[0]!;

    await deliver(
      catalog,
      patients(20).filter(({ identity }) => identity !== tested),
    );
    await createSplit(catalog, 'main', { extend: 'main' });
    await freezeSplit(catalog, 'main');
    await deliver(catalog, [...patients(20), { id: 'again', identity: 'new-key', same_as: `identity:${tested}` }]);
    const { split } = await createSplit(catalog, 'main', { extend: 'main', grow: 'train' });
    expect(split).toMatchObject({ version: 3, extends: { name: 'main', version: 2 } });
    expect((await manifestOf(catalog, 'main')).where).toEqual({ ...first.where, again: '-related_to_fixed' });
  });

  it('shows later evidence in the old audit, and excludes the contaminated side from the next version', async () => {
    const catalog = await aCatalogOf(patients(20));
    await createSplit(catalog, 'v1');
    await freezeSplit(catalog, 'v1');
    const before = await manifestOf(catalog, 'v1');
    await link(catalog, [{ from: before.firstIn('train'), to: before.firstIn('test') }], { by: 'tester' });
    expect((await auditSplit(catalog, 'v1')).verdict).toBe('leaking');
    expect((await manifestOf(catalog, 'v1')).text).toBe(before.text);

    const { split } = await createSplit(catalog, 'v2', { extend: 'v1' });
    expect(split.exclusions).toEqual([{ reason: 'contaminated', assets: 2 }]);
    expect((await auditSplit(catalog, 'v2')).verdict).toBe('clean');
  });

  it('admits an asset whose consent has come, and still bars the relatives of a listed one', async () => {
    const consenting = (count: number) => patients(count, 0, () => ({ consent: 'yes' }));
    const catalog = await aCatalogOf([...consenting(20), ...patients(1, 20), { id: 'seen', identity: 'known' }]);
    await createSplit(catalog, 'main', { consents: ['yes'], exclude: ['seen'] });
    await freezeSplit(catalog, 'main');
    await deliver(catalog, [
      ...consenting(21),
      ...['seen', 'again'].map((id) => ({ id, identity: 'known', consent: 'yes' })),
    ]);
    await createSplit(catalog, 'main', { extend: 'main', grow: 'cohort' });
    expect((await manifestOf(catalog, 'main')).where).toMatchObject({
      'p20-0': 'test_v2',
      seen: '-listed',
      again: 'train',
    });
  });

  it('takes in a new collection when told to, and says so when not', async () => {
    const catalog = await aCatalogOf(patients(20));
    await createSplit(catalog, 'v1');
    await freezeSplit(catalog, 'v1');
    await deliver(catalog, patients(5, 20), 'later');
    expect((await createSplit(catalog, 'v2', { extend: 'v1' })).warnings).toEqual([
      expect.stringContaining('leaves out later'),
    ]);
    const { split } = await createSplit(catalog, 'v2', { extend: 'v1', collections: ['later'], grow: 'cohort' });
    expect(split.partitions.map(({ name, assets }) => `${name} ${assets}`)).toEqual([
      'train 32',
      'val 4',
      'test 4',
      'test_v2 10',
    ]);
  });
});
