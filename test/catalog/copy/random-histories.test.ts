import { describe, expect, it } from '@jest/globals';
import { copyCatalog } from '../../../src/catalog/copy/copy.js';
import { diceFor } from '../../stores/graph/dice.js';
import { emptyState, expectAgreement, nodeCountOf, randomRevision } from '../../stores/graph/model.js';
import { ALL, aLease, aLink, anAsset, aRevision, commit, ENGINE, services } from '../../stores/graph/stores.js';
import { aCatalog } from '../../support/catalogs.js';
import { scratchPath } from '../../support/scratch.js';

describe(`Copying from SQLite to ${ENGINE} and back`, () => {
  it.each(services ? [0, 1] : [0, 1, 2, 3, 4, 5])('keeps every read at every revision (seed %i)', async (seed) => {
    const [dice, lease, source] = [diceFor(seed), aLease(), await aCatalog(scratchPath(), null)];
    const states = [emptyState()];
    await source.graph.acquireLease(lease);
    // The last revision is still being written as the copy is made.
    for (let number = 1; number <= 7; number++) {
      const [batches, state] = randomRevision(dice, states.at(-1)!, number);
      for (const batch of batches) await source.graph.write(lease, number, batch);
      if (number === 7) await source.graph.renewLease(lease);
      else await source.graph.publish(lease, aRevision(number, nodeCountOf(state)));
      states.push(state);
    }

    const there = await aCatalog((await copyCatalog(source, scratchPath(), { services })).dir);
    const back = await aCatalog((await copyCatalog(there, scratchPath())).dir, null);

    for (const { graph } of [there, back]) {
      expect(await graph.listRevisions(ALL)).toEqual(await source.graph.listRevisions(ALL));
      for (let at = 0; at <= 6; at++) await expectAgreement(graph, dice, states, at, states[7]!);
    }
  });

  it('keeps a revision that is larger than one batch', async () => {
    const source = await aCatalog(scratchPath(), null);
    const nos = Array.from({ length: 10_100 }, (_, no) => no);
    const items = nos.flatMap((asset) =>
      (asset === 9_999 ? ['b', 'a'] : ['a']).map((partition) => ({ asset, partition })),
    );
    await commit(
      source.graph,
      { newAssets: nos.map((no) => anAsset(no)) },
      { newLinks: nos.slice(1).map((no) => aLink(no, 0)) },
      { placements: { set: 's', split: 's', items } },
    );

    const { graph } = await aCatalog((await copyCatalog(source, scratchPath(), { services })).dir);

    expect(await graph.countAssets(1, {})).toBe(nos.length);
    expect([...(await graph.getLinkColumns(1)).from]).toEqual(nos.slice(1));
    expect(await graph.listPlacements('s', {}, ALL)).toEqual(items);
  });
});
