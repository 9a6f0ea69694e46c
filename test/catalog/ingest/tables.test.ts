import { describe, expect, it } from '@jest/globals';
import { findAssets } from '../../../src/catalog/core/nodes.js';
import { viewOf } from '../../../src/catalog/core/view.js';
import { listGroups } from '../../../src/catalog/grouping/groups.js';
import { lineage } from '../../../src/catalog/grouping/lineage.js';
import { ingest } from '../../../src/catalog/ingest/ingest.js';
import { aCatalog } from '../../support/catalogs.js';
import { aFile, aFolder } from '../../support/scratch.js';
import { aCatalogOf, groupWords, ingestLines } from '../grouping/lineage-tables.js';

const assetOf = async (catalog, id) => (await findAssets(await viewOf(catalog), [id]))[0];
const headOf = async (catalog) => (await viewOf(catalog)).at;

describe('ingesting a table', () => {
  const header = 'id,split,label,identity,session,recording,frame,derived_from';
  const rows = [
    'f1,train,cat,p1,s1,r1,1,',
    'f2,test,cat,p2,s1,r2,9,',
    'crop,val,cat,,,,,f1',
    'solo,test,dog,p3,,,,',
    'solo,train,cat,p3,,,,',
  ];

  it('changes nothing the second time, even with its rows in another order', async () => {
    const catalog = await aCatalog();
    const file = aFile('rows.csv', [header, ...rows].join('\n'));
    expect(await ingest(catalog, file)).toMatchObject({ assets: 4, added: 4, revision: 1 });
    expect(await ingest(catalog, file)).toMatchObject({ added: 0, changed: 0, linksAdded: 0, revision: 1 });
    expect(await ingestLines(catalog, [header, ...rows.toReversed()])).toMatchObject({
      changed: 0,
      linksAdded: 0,
      linksRetired: 0,
    });
  });

  it('gives the same groups and group IDs whatever the row order', async () => {
    const [forward, backward] = [await aCatalogOf(header, ...rows), await aCatalogOf(header, ...rows.toReversed())];
    expect(await listGroups(backward)).toEqual(await listGroups(forward));
    expect(await assetOf(backward, 'solo')).toEqual(await assetOf(forward, 'solo'));
  });

  it('builds the chain from frame to recording to session', async () => {
    const { ancestors } = await lineage(await aCatalogOf(header, ...rows), 'crop');
    expect(ancestors.map(({ to, depth }) => `${depth} ${to.id}`).sort()).toEqual([
      '1 f1',
      '2 identity:p1',
      '2 recording:r1',
      '3 session:s1',
    ]);
    expect(ancestors.find(({ to }) => to.id === 'recording:r1').link).toMatchObject({ detail: { frame: 1 }, row: 2 });
  });

  it('keeps an asset that sits in two partitions in both, with all its labels', async () => {
    const catalog = await aCatalog();
    expect((await ingestLines(catalog, [header, ...rows])).partitions).toEqual({ train: 2, val: 1, test: 2 });
    expect((await assetOf(catalog, 'solo')).labels).toEqual(['cat', 'dog']);
  });

  it('keeps what rows disagree on, so that a refused consent is never lost', async () => {
    const catalog = await aCatalogOf('id,consent,annotator,label', 'a,yes,m1,cat', 'a,no,m2,dog');
    expect(await assetOf(catalog, 'a')).toMatchObject({
      consent: 'no; yes',
      labellings: [
        { annotator: 'm1', labels: ['cat'] },
        { annotator: 'm2', labels: ['dog'] },
      ],
    });
  });

  it('joins nothing through a blank key, and counts it', async () => {
    const catalog = await aCatalog();
    const { blankKeys } = await ingestLines(catalog, ['id,identity', '007,NA', '7,NA', '1e3,unknown', 'NA,']);
    expect(blankKeys).toEqual({ identity: 4 });
    expect(await groupWords(catalog)).toEqual(['007', '1e3', '7', 'NA']);
  });

  it('retires a link when its row is corrected, and keeps the past readable', async () => {
    const catalog = await aCatalogOf('id,recording,session', 'a,r1,s1', 'b,r2,s1');
    expect(await ingestLines(catalog, ['id,recording,session', 'a,r1,s1', 'b,r2,s2'])).toMatchObject({
      linksRetired: 1,
      linksAdded: 1,
    });
    expect(await groupWords(catalog)).toEqual(['a', 'b']);
    expect(await groupWords(catalog, { revision: 1 })).toEqual(['a b']);
  });

  it('still joins the crops of a master that has gone, under the same group ID', async () => {
    const catalog = await aCatalogOf('id,derived_from,recording,session', 'a,,r1,s1', 'b,a,,', 'c,a,,', 'd,,,s1');
    const [{ id }] = await listGroups(catalog);
    const result = await ingestLines(catalog, ['id,derived_from,recording,session', 'b,a,,', 'c,a,,', 'd,,,s1']);
    expect(result).toMatchObject({ missing: 1, linksRetired: 0 });
    expect(await listGroups(catalog)).toMatchObject([{ id, assets: ['b', 'c', 'd'] }]);
  });

  it('makes one dataset of several tables that are given one name', async () => {
    const dir = aFolder({ 'a.csv': 'id,split,identity\na,train,p\n', 'b.csv': 'id,split,identity\nb,test,p\n' });
    const result = await ingest(await aCatalog(), [`${dir}/a.csv`, `${dir}/b.csv`], { collection: 'both' });
    expect(result).toMatchObject({ assets: 2, partitions: { train: 1, test: 1 } });
  });
});

describe('a parent', () => {
  it('may arrive after its children', async () => {
    const catalog = await aCatalog();
    const { warnings } = await ingestLines(catalog, ['id,derived_from', 'c1,master', 'c2,master']);
    expect(warnings).toEqual([expect.stringContaining('master')]);
    expect(await groupWords(catalog)).toEqual(['c1 c2']);
    await ingestLines(catalog, ['id,identity', 'master,p', 'other,p'], { collection: 'later' });
    expect(await groupWords(catalog)).toEqual(['c1 c2 master other']);
  });

  it.each([
    ['before', ['masters', 'crops']],
    ['after', ['crops', 'masters']],
  ])('is found by its path when it comes %s its child', async (_, order) => {
    const tables = { masters: ['path,label', 'raw/m.jpg,x'], crops: ['path,derived_from', 'c.jpg,raw/m.jpg'] };
    const catalog = await aCatalog();
    for (const collection of order) await ingestLines(catalog, tables[collection], { collection });
    expect(await groupWords(catalog)).toEqual(['crops/c.jpg masters/raw/m.jpg']);
  });

  it('is found by its file name, but never guessed between two', async () => {
    const lines = ['path,derived_from', 'masters/a.jpg,', 'crops/a.jpg,a.jpg'];
    const catalog = await aCatalogOf(...lines);
    expect(await groupWords(catalog)).toEqual(['rows/crops/a.jpg rows/masters/a.jpg']);
    await expect(ingestLines(catalog, [...lines, 'old/a.jpg,'])).rejects.toMatchObject({ code: 'AMBIGUOUS_NAME' });
  });
});

describe('a refused table', () => {
  it('names the assets of a cycle and changes nothing', async () => {
    const catalog = await aCatalogOf('id,derived_from', 'a,b');
    const refusal = ingestLines(catalog, ['id,derived_from', 'b,c', 'c,a'], { collection: 'more' });
    await expect(refusal).rejects.toMatchObject({
      code: 'DERIVATION_CYCLE',
      message: expect.stringMatching(/"b".*"c".*"a".*"b"/),
    });
    expect([await headOf(catalog), await groupWords(catalog)]).toEqual([1, ['a']]);
  });

  it('is not one that turns a derivation round', async () => {
    const catalog = await aCatalogOf('id,derived_from', 'a,b', 'b,');
    expect(await ingestLines(catalog, ['id,derived_from', 'a,', 'b,a'])).toMatchObject({
      linksAdded: 1,
      linksRetired: 1,
    });
  });

  it('names an ID that is given to two files, with both rows', async () => {
    await expect(ingestLines(await aCatalog(), ['id,path', 'x,a.jpg', 'y,c.jpg', 'x,b.jpg'])).rejects.toMatchObject({
      code: 'ID_CONFLICT',
      message: expect.stringContaining('"x" is a.jpg (rows.csv, row 2) and b.jpg (rows.csv, row 4)'),
    });
  });

  it('names an ID that another collection gave to another file', async () => {
    const catalog = await aCatalogOf('id,sha256', `x,${'a'.repeat(64)}`);
    const refusal = ingestLines(catalog, ['id,sha256', `x,${'b'.repeat(64)}`], { collection: 'more' });
    await expect(refusal).rejects.toMatchObject({ code: 'ID_CONFLICT', message: expect.stringContaining('"x"') });
  });
});

describe('a second collection', () => {
  it('reports the keys that join it to the first, and can scope them', async () => {
    const catalog = await aCatalogOf('id,identity', 'a,1');
    const { sharedKeys } = await ingestLines(catalog, ['id,identity', 'b,1', 'c,2'], { collection: 'more' });
    expect(sharedKeys).toEqual([{ kind: 'identity', count: 1, examples: ['1'] }]);
    expect(await groupWords(catalog)).toEqual(['a b', 'c']);
    await ingestLines(catalog, ['id,identity', 'b,1', 'c,2'], { collection: 'more', scope: ['identity'] });
    expect(await groupWords(catalog)).toEqual(['a', 'b', 'c']);
  });

  it("adds columns to the first one's assets, and they survive its next ingest", async () => {
    const catalog = await aCatalogOf('id,label', 'a,cat', 'b,dog');
    await ingestLines(catalog, ['id,identity,weight', 'a,p,3', 'b,p,4'], { collection: 'more' });
    expect(await ingestLines(catalog, ['id,label', 'a,cat', 'b,dog'])).toMatchObject({ changed: 0 });
    expect(await assetOf(catalog, 'a')).toMatchObject({ labels: ['cat'], attributes: { weight: '3' } });
    expect(await groupWords(catalog)).toEqual(['a b']);
  });

  it.each(['identity:old', 'old'])('keeps a renamed patient one patient through same_as %s', async (alias) => {
    const catalog = await aCatalogOf('id,identity', 'a,old');
    await ingestLines(catalog, ['id,identity,same_as', `b,new,${alias}`, 'c,new,'], { collection: 'more' });
    expect(await groupWords(catalog)).toEqual(['a b c']);
    expect(await groupWords(catalog, { claim: 'files' })).toEqual(['a', 'b', 'c']);
  });
});
