import { describe, expect, it } from '@jest/globals';
import { ingest, score, scoreFile } from '../../../src/index.js';
import { aCatalog } from '../../support/catalogs.js';
import { aFile } from '../../support/scratch.js';

const DATA = `id,path,split,identity,label,site,light
t,train/1.jpg,train,P1,cat,north,day
v,val/9.jpg,val,P2,dog,north,day
a,test/1.jpg,test,P1,cat,north,day
b,test/2.jpg,test,P2,dog,north,day
c,test/3.jpg,test,P3,cat,south,night
d,test/4.jpg,test,P4,dog,south,`;

const PREDICTED = { a: 'cat', b: 'dog', c: 'dog', d: 'dog' };
const rows = (predicted: Record<string, string> = PREDICTED) =>
  Object.entries(predicted).map(([id, prediction]) => ({ id, prediction }));

async function aScoredCatalog(data = DATA) {
  const catalog = await aCatalog();
  await ingest(catalog, aFile('data.csv', data));
  return catalog;
}

describe('score', () => {
  it('counts as leaked what train or val has seen, overall and by slice', async () => {
    const result = await score(await aScoredCatalog(), 'data', rows({ ...PREDICTED, t: 'dog', v: 'cat' }), {
      by: ['class', 'site', 'light'],
    });

    expect(result).toMatchObject({
      partitions: ['test'],
      ignored: 2,
      all: { assets: 4, metrics: { accuracy: { value: 0.75 } } },
      leaked: { assets: 2, metrics: { accuracy: { value: 1 } } },
      inflation: { accuracy: { value: 0.25 } },
    });
    expect(result.slices.map(({ by, value, all }) => [by, value, all.metrics.accuracy!.value])).toEqual([
      ['class', 'cat', 0.5],
      ['class', 'dog', 1],
      ['site', 'north', 1],
      ['site', 'south', 0.5],
      ['light', null, 1],
      ['light', 'day', 1],
      ['light', 'night', 0],
    ]);
  });

  it('counts a fold as leaked by a later fold too', async () => {
    const catalog = await aScoredCatalog('id,split,identity,label\na,fold0,P1,cat\nb,fold1,P1,dog\nc,fold1,P2,cat');

    expect((await score(catalog, 'data', rows({ a: 'cat', b: 'cat', c: 'cat' }))).leaked.assets).toBe(2);
  });

  it('reads the same predictions from a file, however its rows are ordered and its assets named', async () => {
    const catalog = await aScoredCatalog();
    const file = aFile(
      'p.csv',
      '\ufeffFile Name;Predicted;IoU\r\nC:\\data\\test\\4.jpg;dog;0,5\r\n3;dog;1\r\n2.jpg;Dog;1\r\n1.jpg;cat;0,5\r\n',
    );

    expect(await scoreFile(catalog, 'data', file)).toEqual(await score(catalog, 'data', rows()));
    expect((await scoreFile(catalog, 'data', file, { columns: { metrics: ['iou'] } })).all.metrics.iou!.value).toBe(
      0.75,
    );
  });

  it('warns of assets without a prediction, and of labels that no asset has', async () => {
    const { warnings, unscored } = await score(await aScoredCatalog(), 'data', rows({ a: 'cat', b: 'wolf' }));

    expect([unscored, ...warnings]).toEqual([
      2,
      expect.stringContaining('"wolf"'),
      expect.stringContaining('2 assets of test'),
    ]);
  });

  it('refuses what would give a wrong score', async () => {
    const catalog = await aScoredCatalog();
    const scoring = (text: string, options = {}) => scoreFile(catalog, 'data', aFile('p.csv', text), options);

    await expect(scoring('id,pred\na,cat\nz,cat')).rejects.toThrow('line 3: the split has no asset "z"');
    await expect(scoring('id,pred\na,cat\na,dog')).rejects.toThrow('a second prediction for a');
    await expect(scoring('id,pred\na,0\nb,1')).rejects.toThrow('No predicted label');
    await expect(scoring('id,label\na,cat')).rejects.toThrow('is plainly the prediction');
    await expect(scoring('id,iou\na,', { columns: { metrics: ['iou'] } })).rejects.toThrow('line 2: iou is ""');
    await expect(scoring('id,pred\na,cat', { by: ['lihgt'] })).rejects.toMatchObject({ code: 'UNKNOWN_FIELD' });
    await expect(scoring('id,pred\nt,cat')).rejects.toThrow('no prediction for val and test');
  });
});
