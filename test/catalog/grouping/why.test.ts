import { describe, expect, it } from '@jest/globals';
import { lineage } from '../../../src/catalog/grouping/lineage.js';
import { link } from '../../../src/catalog/grouping/links.js';
import { review } from '../../../src/catalog/grouping/review.js';
import { why } from '../../../src/catalog/grouping/why.js';
import { aCatalogOf, putEdge } from './lineage-tables.js';

const aLibrary = () =>
  aCatalogOf(
    'id,derived_from,operation,recording,frame,session,identity,site',
    'f1,,,r1,12,s1,,north',
    'crop,f1,crop,,,,,',
    'f2,,,r2,3,s1,p1,',
    'portrait,,,,,,p1,',
    'neighbour,,,,,,,north',
    'stranger,,,,,,,',
  );
const tester = { reviewer: 'tester', at: new Date('2026-05-04T10:00:00Z') };

describe('why', () => {
  it('gives each step of the shortest path with its evidence and origin', async () => {
    const result = await why(await aLibrary(), 'crop', 'f2');
    expect(result).toMatchObject({ sameGroup: true, groupOfA: result.groupOfB, claim: 'identities' });
    expect(result.steps.map(({ sentence }) => sentence)).toEqual([
      'crop is derived from f1 by crop (rows.csv, row 3).',
      'f1 is part of recording r1, at frame 12 (rows.csv, row 2).',
      'recording r1 is in session s1 (rows.csv, row 2).',
      'recording r2 is in session s1 (rows.csv, row 4).',
      'f2 is part of recording r2, at frame 3 (rows.csv, row 4).',
    ]);
    expect(result.steps.map(({ to }) => to.id)).toEqual(['f1', 'recording:r1', 'session:s1', 'recording:r2', 'f2']);
  });

  it('names the weakest stricter claim that would join two groups', async () => {
    const result = await why(await aLibrary(), 'crop', 'f2', { claim: 'files' });
    expect(result).toMatchObject({
      sameGroup: false,
      steps: [],
      wouldJoin: [{ claim: 'sessions', kinds: ['recording', 'session'] }],
    });
    expect(result.groupOfA).not.toBe(result.groupOfB);
  });

  it('names a kind that no preset binds', async () => {
    const { wouldJoin } = await why(await aLibrary(), 'crop', 'neighbour');
    expect(wouldJoin).toMatchObject([{ sentence: 'They would be joined under a claim that binds site.' }]);
  });

  it('names the pending edge that would join them, and then its reviewer', async () => {
    const catalog = await aLibrary();
    expect(await why(catalog, 'crop', 'stranger')).toMatchObject({ wouldJoin: [], complete: true });
    const subject = await putEdge(catalog, 'f1', 'stranger');
    expect((await why(catalog, 'crop', 'stranger')).wouldJoin).toMatchObject([{ edges: [subject] }]);
    const { revision } = await review(catalog, [{ subject, verdict: 'accept', reason: 'same scratch' }], tester);
    expect((await why(catalog, 'crop', 'stranger')).steps[1].sentence).toContain(
      'accepted by tester on 2026-05-04: same scratch',
    );
    await review(catalog, [{ subject, verdict: 'reject' }], tester);
    expect(await why(catalog, 'f1', 'stranger')).toMatchObject({
      wouldJoin: [],
      other: [{ review: { verdict: 'reject' } }],
    });
    expect(await why(catalog, 'f1', 'stranger', { revision })).toMatchObject({ sameGroup: true });
  });

  it('prefers lineage to similarity', async () => {
    const catalog = await aLibrary();
    await putEdge(catalog, 'crop', 'f1', { status: 'CONFIRMED' });
    expect((await why(catalog, 'f1', 'crop')).steps).toMatchObject([{ link: { kind: 'derived_from' } }]);
  });

  it('suggests IDs for one that it does not know', async () => {
    await expect(why(await aLibrary(), 'port', 'crop')).rejects.toMatchObject({
      code: 'UNKNOWN_ASSET',
      remedy: expect.stringContaining('portrait'),
    });
  });
});

describe('lineage', () => {
  const reached = (steps) => steps.map(({ to, depth }) => `${depth} ${to.id}`);

  it("walks down from an entity to its frames' crops", async () => {
    const { ancestors, descendants } = await lineage(await aLibrary(), 'session:s1');
    expect(ancestors).toEqual([]);
    expect(reached(descendants)).toEqual(['1 recording:r1', '1 recording:r2', '2 f1', '2 f2', '3 crop']);
  });

  it('stops at a depth, and says when a limit cut it short', async () => {
    const catalog = await aLibrary();
    expect(await lineage(catalog, 'session:s1', { depth: 1 })).toMatchObject({ descendants: [{}, {}], truncated: [] });
    expect(await lineage(catalog, 'session:s1', { limit: 2 })).toMatchObject({
      descendants: [{}, {}],
      truncated: ['descendants'],
    });
  });

  it('follows same-as from either key', async () => {
    const catalog = await aLibrary();
    await link(
      catalog,
      [
        { from: 'identity:p1', to: 'identity:old' },
        { from: 'stranger', to: 'identity:old' },
      ],
      { by: 'tester' },
    );
    expect(reached((await lineage(catalog, 'identity:p1')).descendants)).toContain('2 stranger');
    expect(reached((await lineage(catalog, 'identity:old')).descendants)).toContain('2 portrait');
  });
});
