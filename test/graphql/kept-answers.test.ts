import { setTimeout as sleep } from 'node:timers/promises';
import { describe, expect, it, jest } from '@jest/globals';
import { KeptAnswers } from '../../src/catalog/browsing/kept-answers.js';
import { viewOf } from '../../src/catalog/core/view.js';
import { forget } from '../../src/catalog/forget/forget.js';
import { link } from '../../src/catalog/grouping/links.js';
import { review } from '../../src/catalog/grouping/review.js';
import { putAssets } from '../../src/catalog/ingest/put-assets.js';
import { Workshop } from '../../src/catalog/jobs/workshop.js';
import { createSplit } from '../../src/catalog/splits/create-split.js';
import { whyPlaced } from '../../src/catalog/splits/why-placed.js';
import { UserError } from '../../src/model/errors.js';
import { aServedCatalog, aServer } from '../support/server.js';
import { aClinic, addPendingCopies, clinicAssets } from './clinic.js';

const by = { by: 'a test', reviewer: 'a test' };

describe('a kept answer', () => {
  async function someAnswers() {
    const catalog = await aServedCatalog();
    await putAssets(catalog, 'clinic', clinicAssets(4));
    const kept = new KeptAnswers();
    let made = 0;
    const ask = async (question: string, outlasts?: () => boolean, revision?: number) =>
      kept.get(await viewOf(catalog, revision), question, async () => ++made, outlasts);
    return { catalog, kept, ask };
  }

  it('is made once for a revision, outlasts only what it says that it does, and no erasure', async () => {
    const { catalog, ask } = await someAnswers();
    const both = async () => [await ask('fleeting'), await ask('lasting', () => true)];
    expect([await both(), await both()]).toEqual([
      [1, 2],
      [1, 2],
    ]);
    await link(catalog, [{ from: 'p0-0', to: 'p1-0' }], by);
    expect(await both()).toEqual([3, 2]);
    expect(await ask('lasting', () => true, 1)).toBe(4);
    await forget(catalog, ['p2-0']);
    expect(await both()).toEqual([5, 6]);
  });

  it.each([
    ['TOO_FEW_GROUPS', 1],
    ['STORE_UNAVAILABLE', 2],
  ])('that is the refusal %s is worked out %i time(s) when asked twice', async (code, times) => {
    const { catalog, kept } = await someAnswers();
    let tries = 0;
    const refuse = () => Promise.reject(new UserError(code, `Try ${++tries}.`, ''));
    for (const _ of [1, 2]) await expect(kept.get(await viewOf(catalog), 'q', refuse)).rejects.toMatchObject({ code });
    expect(tries).toBe(times);
  });
});

describe('a server that keeps answers', () => {
  it('gives after each kind of change what a new server would', async () => {
    const { catalog, ask, edge } = await aClinic();
    const frames = Array.from({ length: 500 }, (_, frame) => ({ id: `f${frame}`, recording: 'long', frame }));
    await putAssets(catalog, 'film', frames);
    await createSplit(catalog, 'a', { collections: ['clinic'] });
    await createSplit(catalog, 'b', { collections: ['clinic'], seed: 1 });
    await createSplit(catalog, 'long', { all: true, ratios: { train: 98, test: 2 } });
    const [toFilm] = await addPendingCopies(catalog, [['f7', 'p5-0']]);
    const query = `{
      groups(first: 1) { nodes { size diameter bridges(first: 3) { totalCount } graph(split: "a") { nodes { id labels partitions } } } }
      whyPlaced(asset: "f3", split: "long") { sentence reasons { sentence } reviews { sentence } changes { sentence } }
      groupSizes { min groups }
      audit(split: "clinic") { revision headline }
      calibration { bands { minScore statusByRule edges accepted rejected } }
      reviewQueue { nodes { id consequence } }
      drafts: splitDiff(from: "a", to: "b") { unchanged differences { nodes { id kind } } }
      imported: splitDiff(from: "clinic", to: "b") { unchanged differences { nodes { id kind } } }
    }`;
    const changes = [
      () => review(catalog, [{ subject: edge, verdict: 'reject' }], by),
      () => review(catalog, [{ subject: toFilm!, verdict: 'accept' }], by),
      () => putAssets(catalog, 'film', [{ ...frames[3]!, labels: ['new'] }]),
      () => putAssets(catalog, 'clinic', [{ ...clinicAssets(8)[9]!, labels: ['new'] }]),
      () => createSplit(catalog, 'a', { collections: ['clinic'], ratios: { train: 50, test: 50 } }),
      () => review(catalog, [{ subject: toFilm!, verdict: 'undo' }], by),
      () => forget(catalog, ['f9', 'p6-0']),
    ];
    await ask(query);
    for (const change of changes) {
      await change();
      const fresh = await aServer(await aServedCatalog(catalog.dir));
      const answer = await ask(query);
      expect(answer).toEqual(await fresh.ask(query));
      expect(await whyPlaced(catalog, 'f3', 'long')).toMatchObject(answer.whyPlaced);
      await fresh.close();
    }
  });

  it("makes the web app's answers ahead on a large catalog, after each change, and only once it is asked to", async () => {
    const catalog = await aServedCatalog();
    const frames = Array.from({ length: 10_001 }, (_, i) => ({ id: `f${i}`, partition: i % 2 ? 'test' : 'train' }));
    await putAssets(catalog, 'film', frames);
    const { post, get, log } = await aServer(catalog);
    const prepared = async () => Number(/^unseen_prepared_revision (\d+)/m.exec((await get('/metrics')).text)![1]);
    await post('{ revision }');
    await sleep(700);
    expect(await prepared()).toBe(0);

    await post('{ revision }', {}, { 'unseen-work-ahead': 'yes' });
    while ((await prepared()) < 1) await sleep(100);
    const { revision } = await link(catalog, [{ from: 'f1', to: 'f0' }], by);
    while ((await prepared()) < revision) await sleep(100);

    const work = jest.spyOn(Workshop.prototype, 'run');
    const { data } = (
      await post('{ audit(split: "film") { verdict revision } splitPreview(options: {all: true}) { warnings } }')
    ).json;
    expect(data.audit).toEqual({ verdict: 'LEAKING', revision });
    expect(work).not.toHaveBeenCalled();
    work.mockRestore();
    expect(log).toEqual([]);
  });
});
