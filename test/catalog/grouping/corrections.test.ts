import { describe, expect, it } from '@jest/globals';
import { viewOf } from '../../../src/catalog/core/view.js';
import { link, unlink } from '../../../src/catalog/grouping/links.js';
import { review } from '../../../src/catalog/grouping/review.js';
import { REVIEW } from '../../../src/model/review.js';
import { aCatalogOf, groupWords, ingestLines, putEdge } from './lineage-tables.js';

const TABLE = ['id,identity,derived_from', 'a,p,', 'b,p,', 'c,,', 'd,,c'];
const by = { by: 'tester' };
const reviewer = { reviewer: 'tester' };

describe('link and unlink', () => {
  it('take back a declared link for good, until it is linked again', async () => {
    const catalog = await aCatalogOf(...TABLE);
    const { steps } = await unlink(catalog, [{ from: 'identity:p', to: 'b', reason: 'typo' }], by);
    expect(steps).toMatchObject([{ sentence: 'b depicts identity p (taken back; by tester; typo).' }]);
    expect(await ingestLines(catalog, TABLE)).toMatchObject({ linksAdded: 0 });
    expect(await groupWords(catalog)).toEqual(['a', 'b', 'c d']);
    await link(catalog, [{ from: 'b', to: 'identity:p' }], by);
    expect(await groupWords(catalog)).toEqual(['a b', 'c d']);
  });

  it('keep a link made by hand through later ingests, and make it once', async () => {
    const catalog = await aCatalogOf(...TABLE);
    const requests = ['a', 'c', 'c'].map((from) => ({ from, to: 'session:new' }));
    const { revision, steps } = await link(catalog, requests, by);
    expect(steps).toHaveLength(2);
    expect(await link(catalog, requests, by)).toEqual({ revision, steps: [] });
    await ingestLines(catalog, TABLE);
    expect(await groupWords(catalog)).toEqual(['a b c d']);
  });

  it.each([
    [{ from: 'c', to: 'd' }, 'DERIVATION_CYCLE'],
    [{ from: 'a', to: 'a' }, 'INVALID_LINK'],
    [{ from: 'identity:p', to: 'a' }, 'INVALID_LINK'],
    [{ from: 'a', to: 'identity:p', kind: 'same_as' }, 'INVALID_LINK'],
    [{ from: 'a', to: 'identity:unknown' }, 'UNKNOWN_ASSET'],
    [{ from: 'a', to: 'nobody' }, 'UNKNOWN_ASSET'],
  ])('refuse %j, and the rest of its batch', async (request, code) => {
    const catalog = await aCatalogOf(...TABLE);
    await expect(link(catalog, [{ from: 'a', to: 'c' }, request], by)).rejects.toMatchObject({ code });
    expect(await groupWords(catalog)).toEqual(['a b', 'c d']);
  });

  it('say what to do when two assets are joined only through others', async () => {
    const refusal = unlink(await aCatalogOf(...TABLE), [{ from: 'a', to: 'b' }], by);
    await expect(refusal).rejects.toMatchObject({ code: 'NOT_LINKED', remedy: expect.stringContaining('why') });
  });
});

describe('review', () => {
  it('joins on accept, parts on reject, and restores the rule on undo, keeping every verdict', async () => {
    const catalog = await aCatalogOf(...TABLE);
    const subject = await putEdge(catalog, 'a', 'c');
    const groupsAfter = async (verdict) =>
      (await review(catalog, [{ subject, verdict }], reviewer)) && groupWords(catalog);
    expect(await groupsAfter('accept')).toEqual(['a b c d']);
    expect(await groupsAfter('reject')).toEqual(['a b', 'c d']);
    expect((await review(catalog, [{ subject, verdict: 'undo' }], reviewer)).outcomes).toMatchObject([
      { status: 'PENDING' },
    ]);
    const { graph, at } = await viewOf(catalog);
    const [history] = await graph.getDocumentHistories(at, REVIEW, [subject]);
    expect(history.map(({ value }) => value.verdict)).toEqual(['accept', 'reject', 'undo']);
  });

  it('outlives a scan that would confirm the edge', async () => {
    const catalog = await aCatalogOf(...TABLE);
    await review(catalog, [{ subject: await putEdge(catalog, 'a', 'c'), verdict: 'reject' }], reviewer);
    await putEdge(catalog, 'c', 'a', { status: 'CONFIRMED', version: '2' });
    expect(await groupWords(catalog)).toEqual(['a b', 'c d']);
  });

  it('tells the later of two reviewers who came first', async () => {
    const catalog = await aCatalogOf(...TABLE);
    const subject = await putEdge(catalog, 'a', 'c');
    const decide = (verdict, name) =>
      review(catalog, [{ subject, verdict, expectedStatus: 'PENDING' }], { reviewer: name });
    const results = await Promise.allSettled([decide('accept', 'first'), decide('reject', 'second')]);
    const winner = results.find(({ status }) => status === 'fulfilled').value.outcomes[0].review.reviewer;
    expect(results.find(({ status }) => status === 'rejected').reason).toMatchObject({
      code: 'ALREADY_DECIDED',
      message: expect.stringContaining(winner),
    });
  });

  it('refuses a whole batch, naming each bad item', async () => {
    const catalog = await aCatalogOf(...TABLE);
    const subject = await putEdge(catalog, 'a', 'c');
    const decisions = [subject, 'e0', subject].map((each) => ({ subject: each, verdict: 'accept' }));
    await expect(review(catalog, decisions, reviewer)).rejects.toMatchObject({
      items: [
        { index: 1, error: { code: 'UNKNOWN_EDGE' } },
        { index: 2, error: { code: 'REPEATED_SUBJECT' } },
      ],
    });
    expect(await groupWords(catalog)).toEqual(['a b', 'c d']);
  });
});
