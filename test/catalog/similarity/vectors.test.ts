import { join } from 'node:path';
import { describe, expect, it } from '@jest/globals';
import { parquetWriteBuffer } from 'hyparquet-writer';
import { dump } from 'npyjs';
import { review } from '../../../src/catalog/grouping/review.js';
import { ingest } from '../../../src/catalog/ingest/ingest.js';
import { importVectors, listSpaces, putVectors, similar } from '../../../src/catalog/similarity/index.js';
import { openVectorIndex } from '../../../src/stores/open-stores.js';
import { aCatalog } from '../../support/catalogs.js';
import { aFile, aFolder, writeFiles } from '../../support/scratch.js';
import { vectorMaker } from '../../support/vectors.js';
import { aCatalogOf, addEdges, edgesOf, pairsOf } from './records.js';

const SPACE = { space: 'mine' };
const names = (prefix: string, count: number) => Array.from({ length: count }, (_, i) => `${prefix}${i}`);

/** Sixty strangers, `spread` apart around one centre, and `twin`, which is far nearer to `s0`. */
function strangersAndTwin(spread: number) {
  const make = vectorMaker(48);
  const centre = make.any();
  const strangers = names('s', 60).map((id) => ({ id, vector: make.near(centre, spread) }));
  return { make, vectors: [...strangers, { id: 'twin', vector: make.near(strangers[0].vector, spread / 5) }] };
}

async function aCatalogWithTwin(more: string[] = []) {
  const made = strangersAndTwin(3);
  return { ...made, catalog: await aCatalogOf(['id', ...made.vectors.map(({ id }) => id), ...more]) };
}

describe('RELATED edges', () => {
  it.each([5, 0.1])('join only the pair that stands out, where strangers are %d apart', async (spread) => {
    const { vectors } = strangersAndTwin(spread);
    const catalog = await aCatalogOf(['id', ...vectors.map(({ id }) => id)]);

    const result = await putVectors(catalog, vectors, SPACE);

    expect(result).toMatchObject({ space: 'mine@1', embedded: 61, vectors: 61, edges: 1 });
    expect(await edgesOf(catalog)).toMatchObject([
      { a: 's0', b: 'twin', kind: 'RELATED', status: 'PENDING', method: 'embedding:mine' },
    ]);
  });

  it('cost no revision when nothing is new, and compare only a new delivery', async () => {
    const { catalog, vectors, make } = await aCatalogWithTwin();
    const { revision } = await putVectors(catalog, vectors, SPACE);
    expect(await putVectors(catalog, vectors, SPACE)).toMatchObject({ revision, compared: 0, edges: 0 });

    await ingest(catalog, aFile('later.csv', 'id\nlate'));
    const result = await putVectors(catalog, [{ id: 'late', vector: make.near(vectors[7].vector, 0.3) }], SPACE);

    expect(result).toMatchObject({
      compared: 1,
      edges: 1,
      thresholds: [{ collection: 'data' }, { collection: 'later' }],
    });
    expect(await pairsOf(catalog)).toEqual(['late s7', 's0 twin']);
  });

  it('never replace other evidence', async () => {
    const { catalog, vectors } = await aCatalogWithTwin();
    await addEdges(catalog, [['s0', 'twin']]);

    await putVectors(catalog, vectors, SPACE);

    expect(await edgesOf(catalog)).toMatchObject([{ kind: 'COPY', method: 'test' }]);
  });

  it('go when a new version or threshold no longer supports them, unless reviewed', async () => {
    const { catalog, vectors, make } = await aCatalogWithTwin(['triplet']);
    const triplet = { id: 'triplet', vector: make.near(vectors[1].vector, 0.5) };
    await putVectors(catalog, [...vectors, triplet], SPACE);
    await review(catalog, [{ subject: (await edgesOf(catalog))[0].id, verdict: 'reject' }], { reviewer: 'tester' });

    await putVectors(catalog, [triplet], { ...SPACE, minScore: 1 });
    expect(await pairsOf(catalog)).toEqual(['s0 twin']);
    await putVectors(catalog, [triplet], { ...SPACE, minScore: 0.9 });
    expect(await pairsOf(catalog)).toEqual(['s0 twin', 's1 triplet']);
    await putVectors(catalog, [...vectors, { ...triplet, vector: make.any() }], { space: 'mine@2' });
    expect(await edgesOf(catalog)).toMatchObject([{ a: 's0', status: 'REJECTED', reviewed: true, version: '1' }]);
  });

  it("look past the frames of an asset's own recording", async () => {
    const { vectors, make } = strangersAndTwin(3);
    const frames = names('frame', 80).map((id) => ({ id, vector: make.near(vectors[5].vector, 0.01) }));
    const catalog = await aCatalogOf([
      'id,recording',
      ...vectors.map(({ id }) => `${id},`),
      ...frames.map(({ id }) => `${id},clip`),
    ]);

    await putVectors(catalog, [...vectors, ...frames], SPACE);

    expect(await pairsOf(catalog)).toEqual([...frames.map(({ id }) => `${id} s5`), 's0 twin'].sort());
  });

  it('cross a boundary even where nearer relatives fill each side', async () => {
    const { vectors, make } = strangersAndTwin(3);
    const family = (side: string, centre: Float32Array) =>
      names(side, 10).map((id) => ({ id, vector: make.near(centre, 0.01) }));
    const subject = make.any();
    const all = [...vectors, ...family('train', subject), ...family('test', make.near(subject, 0.2))];
    const catalog = await aCatalogOf([
      'id,split',
      ...all.map(({ id }) => `${id},${id.startsWith('test') ? 'test' : 'train'}`),
    ]);

    await putVectors(catalog, all, SPACE);

    const crossing = (await edgesOf(catalog)).filter(({ a, b }) => a.startsWith('test') && b.startsWith('train'));
    expect(new Set(crossing.map(({ a }) => a)).size).toBe(10);
  });
});

describe('similar', () => {
  it('lists the nearest with their edges, also after the index is lost', async () => {
    const { catalog, vectors } = await aCatalogWithTwin();
    await putVectors(catalog, vectors, SPACE);
    const found = await similar(catalog, 's0', { limit: 3 });
    expect(found).toMatchObject([{ id: 'twin', edge: { kind: 'RELATED' } }, {}, {}]);
    expect(await similar(catalog, 's0', { minScore: 0.9 })).toEqual([found[0]]);

    await (await catalog.resource(openVectorIndex)).drop({ name: 'embedding mine@1', dimensions: 48 });

    expect(await similar(catalog, 's0', { limit: 3 })).toEqual(found);
  });

  it('leaves out an asset that is gone or has other bytes now', async () => {
    const table = (rows: string[]) => ({ 'data.csv': ['id,sha256', ...rows].join('\n') });
    const [catalog, dir] = [await aCatalog(), aFolder(table(['a,', 'gone,', `changed,${'1'.repeat(64)}`, 'far,']))];
    await ingest(catalog, join(dir, 'data.csv'));
    await putVectors(
      catalog,
      ['a', 'gone', 'changed', 'far'].map((id, i) => ({ id, vector: [5, i] })),
      SPACE,
    );

    await ingest(catalog, join(writeFiles(dir, table(['a,', `changed,${'2'.repeat(64)}`, 'far,'])), 'data.csv'));

    expect(await similar(catalog, 'a', { limit: 1 })).toMatchObject([{ id: 'far' }]);
    await expect(similar(catalog, 'changed')).rejects.toMatchObject({ code: 'NO_VECTOR' });
  });

  it('needs a space, named where there are several', async () => {
    const catalog = await aCatalogOf(['id', 'a', 'b']);
    await expect(similar(catalog, 'a')).rejects.toMatchObject({ code: 'NO_EMBEDDINGS' });
    await putVectors(
      catalog,
      [
        { id: 'a', vector: [1, 0] },
        { id: 'b', vector: [1, 0] },
      ],
      SPACE,
    );
    await putVectors(
      catalog,
      [
        { id: 'a', vector: [1, 0] },
        { id: 'b', vector: [0, 1] },
      ],
      { space: 'mine@2' },
    );

    await expect(similar(catalog, 'a', SPACE)).rejects.toMatchObject({
      remedy: expect.stringContaining('mine@1 and mine@2'),
    });
    expect(await similar(catalog, 'a', { space: 'mine@2' })).toMatchObject([{ id: 'b', score: 0 }]);
  });
});

describe('supplied vectors', () => {
  const TABLE = ['id,path', '007,x/one.jpg', '7,x/two.jpg', 'c,y/two.jpg'];
  const npy = (values: number[], shape: number[]) => Buffer.from(dump(values, shape, { dtype: 'f4' }));
  const MATRIX = npy([1, 0, 3, 4, 0, 1], [3, 2]);
  const NEAREST = [
    { id: '7', score: 0.6 },
    { id: 'c', score: 0 },
  ];

  it('are refused as a batch, with every fault, and none is kept', async () => {
    const catalog = await aCatalogOf(TABLE);
    const batch = [
      ['7', [1, 2]],
      ['nobody', [1, 2]],
      ['c', [1, 2, 3]],
      ['c', [0, 0]],
      ['c', [1, 1e99]],
      ['7', [2, 1]],
    ] as const;

    const refusal = await putVectors(
      catalog,
      batch.map(([id, vector]) => ({ id, vector })),
      SPACE,
    ).catch((error) => error);

    expect(refusal.items.map(({ index }: { index: number }) => index)).toEqual([1, 2, 3, 4, 5]);
    expect(await listSpaces(catalog)).toEqual([]);
  });

  it('must have the length of their space', async () => {
    const catalog = await aCatalogOf(TABLE);
    await putVectors(catalog, [{ id: '7', vector: [1, 2] }], SPACE);

    await expect(putVectors(catalog, [{ id: 'c', vector: [1, 2, 3] }], SPACE)).rejects.toMatchObject({
      code: 'OTHER_SPACE',
    });
  });

  it.each([
    ['IDs', { 'v.npy': MATRIX, 'v.ids.txt': '\uFEFF007\r\n7\r\nc\r\n' }],
    ['paths under a heading', { 'v.npy': MATRIX, 'ids.txt': 'path\none.jpg\nx\\two.jpg\n./y/two.jpg' }],
    ['a table', { 'v.npy': MATRIX, 'v.csv': 'label;id\ncat;007\ncat;7\ndog;c\n' }],
    ['a table without its header', { 'v.npy': MATRIX, 'v.csv': '007\n7\nc\n' }],
    [
      'columns first',
      {
        'v.npy': Buffer.from(npy([1, 3, 0, 0, 4, 1], [3, 2]).toString('latin1').replace('False', 'True '), 'latin1'),
        'v.txt': '007\n7\nc',
      },
    ],
  ])('are read from .npy with %s', async (_, files) => {
    const catalog = await aCatalogOf(TABLE);

    expect(await importVectors(catalog, join(aFolder(files), 'v.npy'))).toMatchObject({ space: 'v@1', embedded: 3 });
    expect(await similar(catalog, '007')).toMatchObject(NEAREST);
  });

  it('are read from Parquet, with the rows that name no asset listed', async () => {
    const catalog = await aCatalogOf(TABLE);
    const file = parquetWriteBuffer({
      columnData: [
        { name: 'id', data: ['007', '7', 'c', 'other'] },
        {
          name: 'dino',
          data: [
            [1, 0],
            [3, 4],
            [0, 1],
            [1, 1],
          ],
        },
      ],
      schema: [
        { name: 'root', num_children: 2 },
        { name: 'id', type: 'BYTE_ARRAY', converted_type: 'UTF8', repetition_type: 'REQUIRED' },
        { name: 'dino', converted_type: 'LIST', repetition_type: 'OPTIONAL', num_children: 1 },
        { name: 'list', repetition_type: 'REPEATED', num_children: 1 },
        { name: 'element', type: 'FLOAT', repetition_type: 'OPTIONAL' },
      ],
    });

    expect(await importVectors(catalog, aFile('v.parquet', new Uint8Array(file)))).toMatchObject({
      embedded: 3,
      skipped: [{ id: 'other' }],
    });
    expect(await similar(catalog, '007')).toMatchObject(NEAREST);
  });

  it.each([
    [{ 'v.npy': MATRIX, 'v.csv': 'id\n007\n7' }, 'has 2 IDs'],
    [{ 'v.npy': MATRIX }, 'Nothing says which assets'],
    [{ 'v.npy': MATRIX, 'v.txt': '007\n7' }, 'has 3 rows, but'],
    [{ 'v.npy': MATRIX, 'v.txt': '007\ntwo.jpg\nc' }, 'row 2: "two.jpg" could be 7 and c'],
    [{ 'v.npy': MATRIX, 'v.txt': 'p\nq\nr' }, 'No row of'],
    [{ 'v.npy': npy([1, 0, Number.NaN, 4], [2, 2]), 'v.txt': '007\n7' }, 'row 2: The vector of 7 holds NaN'],
    [{ 'v.npy': npy([1, 2], [2]), 'v.txt': '007\n7' }, 'its shape is (2)'],
    [{ 'v.npy': MATRIX.subarray(0, -8), 'v.txt': '007\n7\nc' }, 'cut short'],
    [{ 'v.npy': 'not numbers at all', 'v.txt': '007' }, 'cannot be read as vectors'],
  ])('are refused with the cause (%#)', async (files, message) => {
    await expect(importVectors(await aCatalogOf(TABLE), join(aFolder(files), 'v.npy'))).rejects.toThrow(message);
  });
});
