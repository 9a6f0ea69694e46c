import { describe, expect, it } from '@jest/globals';
import { writeRevision } from '../../../src/catalog/core/draft.js';
import { defineClaim } from '../../../src/catalog/grouping/claims.js';
import { review } from '../../../src/catalog/grouping/review.js';
import { calibrate, reviewQueue } from '../../../src/catalog/similarity/index.js';
import { aCatalog } from '../../support/catalogs.js';
import { seeded } from '../../support/pictures.js';
import { aCatalogOf, addEdges } from './records.js';

const BY = { reviewer: 'tester' };
const TABLE = [
  'id,split,identity',
  ...'a1 a2 a3 b1 b2 c1 d1'.split(' ').map((id) => `${id},train,${id[0]}`),
  'x1,test,x',
  'y1,test,y',
];

describe('the review queue', () => {
  it('puts crossings first, then what would merge most, and says what accepting would do', async () => {
    const catalog = await aCatalogOf(TABLE);
    const expected = await addEdges(catalog, [
      ['c1', 'x1'],
      ['d1', 'y1', { kind: 'CONTAINS' }],
      ['a1', 'y1', { kind: 'RELATED' }],
      ['a1', 'b1'],
      ['c1', 'd1', { score: 0.9 }],
      ['x1', 'y1'],
      ['a1', 'a2', { score: 1 }],
    ]);
    await addEdges(catalog, [['b1', 'b2', { status: 'CONFIRMED' }]]);

    const queue = await reviewQueue(catalog);

    expect(queue).toMatchObject({ total: 7, crossing: 3 });
    expect(queue.items.map(({ id }) => id)).toEqual(expected);
    expect(queue.items[0]).toMatchObject({
      edge: { a: 'c1', b: 'x1' },
      crosses: [{ split: 'data', partitions: ['train', 'test'] }],
    });
    expect(queue.items[3].merges).toMatchObject({ groups: 2, assets: 5, largest: [{ size: 3 }, { size: 2 }] });
    expect([1, 3, 6].map((i) => queue.items[i].consequence)).toEqual([
      'Accepting it merges nothing, and is a leak between train and test in "data".',
      'Accepting it merges 2 groups into one of 5 assets (3 + 2).',
      'Accepting it merges nothing: its assets are in one group already.',
    ]);
    expect((await reviewQueue(catalog, { offset: 2, limit: 2, split: 'data' })).items).toEqual(queue.items.slice(2, 4));
    expect(await reviewQueue(catalog, { kinds: ['RELATED'] })).toMatchObject({
      total: 1,
      items: [{ id: expected[2] }],
    });
  });

  it('holds a scene as one item until it is decided', async () => {
    const catalog = await aCatalogOf(TABLE);
    await writeRevision(catalog, { action: 'scan' }, async (draft) => {
      const to = draft.nextNodeNo();
      const members = await catalog.graph.findNodes(draft.base.at, 'asset', ['a1', 'a2', 'b1', 'x1']);
      await draft.addEntities([{ no: to, kind: 'scene', key: 'board' }]);
      await draft.addLinks(
        members.map((from) => ({
          from: from!,
          to,
          kind: 'scene',
          status: 'PENDING',
          origin: { type: 'SCAN', source: 'test' },
        })),
      );
      return {};
    });
    expect((await reviewQueue(catalog)).items).toMatchObject([
      { id: 'scene:board', kind: 'SCENE', scene: { size: 4 }, merges: { groups: 3, assets: 6 } },
    ]);

    await review(catalog, [{ subject: 'scene:board', verdict: 'reject' }], BY);

    expect((await reviewQueue(catalog)).total).toBe(0);
  });

  it('holds the copies that a claim does not trust the rule with', async () => {
    const catalog = await aCatalogOf(TABLE);
    await addEdges(catalog, [
      ['a1', 'b1', { status: 'CONFIRMED' }],
      ['c1', 'd1', { status: 'CONFIRMED', score: 0.8 }],
    ]);
    await defineClaim(catalog, { name: 'careful', minCopyScore: 0.8 });
    await defineClaim(catalog, { name: 'strict', copiesNeedReview: true });

    const totals = await Promise.all(
      [undefined, 'careful', 'strict'].map(async (claim) => (await reviewQueue(catalog, { claim })).total),
    );
    expect(totals).toEqual([0, 1, 2]);
  });

  it('is after each verdict what a fresh read gives', async () => {
    const random = seeded(2);
    const catalog = await aCatalogOf([
      'id,split',
      ...Array.from({ length: 14 }, (_, i) => `n${i},${i % 4 ? 'train' : 'test'}`),
    ]);
    const ids = await addEdges(
      catalog,
      Array.from({ length: 13 }, (_, i) => [`n${Math.floor(random() * (i + 1))}`, `n${i + 1}`]),
    );
    const decided = new Set<string>();

    for (let step = 0; step < 20; step++) {
      const subject = ids[Math.floor(random() * ids.length)];
      const verdict = decided.delete(subject) ? 'undo' : random() < 0.7 ? 'accept' : 'reject';
      if (verdict !== 'undo') decided.add(subject);
      await review(catalog, [{ subject, verdict }], BY);

      const followed = await reviewQueue(catalog);
      expect(followed.total).toBe(ids.length - decided.size);
      expect(followed).toEqual(await reviewQueue(await aCatalog(catalog.dir)));
    }
  });
});

describe('calibration', () => {
  /** Per band: its score, and how many of the rule's confirmed copies were accepted, rejected and left alone. */
  async function calibrationOf(
    bands: [score: number, accepted: number, rejected: number, unreviewed: number][],
    targetPrecision?: number,
  ) {
    const wanted = bands.flatMap(([score, ...counts]) =>
      (['accept', 'reject', undefined] as const).flatMap((verdict, i) =>
        Array.from({ length: counts[i] }, () => ({ score, verdict })),
      ),
    );
    const catalog = await aCatalogOf(['id', 'hub', ...wanted.map((_, i) => `n${i}`)]);
    const ids = await addEdges(
      catalog,
      wanted.map(({ score }, i) => ['hub', `n${i}`, { score, status: 'CONFIRMED' }]),
    );
    await review(
      catalog,
      wanted.flatMap(({ verdict }, i) => (verdict ? { subject: ids[i], verdict } : [])),
      BY,
    );
    return calibrate(catalog, { targetPrecision });
  }

  it("gives each band's precision with Wilson's interval", async () => {
    const { bands } = await calibrationOf([
      [1, 0, 0, 1],
      [0.7, 8, 2, 5],
    ]);

    expect(bands).toMatchObject([
      { minScore: 0.95, maxScore: 1, edges: 1, precision: null },
      {
        statusByRule: 'CONFIRMED',
        minScore: 0.7,
        edges: 15,
        accepted: 8,
        rejected: 2,
        precision: { estimate: 0.8, low: expect.closeTo(0.49), high: expect.closeTo(0.943) },
      },
    ]);
  });

  it('suggests the lowest score that holds, without letting good high scores carry a bad band', async () => {
    expect(
      (
        await calibrationOf([
          [0.97, 150, 0, 0],
          [0.82, 20, 0, 9],
          [0.71, 1, 1, 9],
          [0.66, 5, 0, 0],
        ])
      ).suggestedMinCopyScore,
    ).toBe(0.8);
  });

  it('suggests nothing from too few reviews, or past a band that nobody looked at', async () => {
    expect(await calibrationOf([[0.9, 20, 0, 0]])).toMatchObject({
      suggestedMinCopyScore: null,
      advice: expect.stringContaining('at least 73'),
    });
    expect(
      (
        await calibrationOf(
          [
            [0.9, 20, 0, 0],
            [0.8, 0, 0, 1],
            [0.7, 20, 0, 0],
          ],
          0.8,
        )
      ).suggestedMinCopyScore,
    ).toBe(0.9);
  });
});
