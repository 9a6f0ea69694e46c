import { describe, expect, it } from '@jest/globals';
import { Catalog } from '../../src/catalog/core/catalog.js';
import { aServer } from '../support/server.js';
import { aClinic, addPendingCopies } from './clinic.js';

const ASSET = `{
  id collections { name } versions { added } placements(split: "clinic") { partition }
  links { sentence to { asset { id } entity { id } } } derivatives { nodes { id } }
  identities { key members { nodes { id } } } recordings { sessions { key links { sentence } } }
  edges { nodes { a { id } b { id } review { verdict } } } group { id size assets { nodes { id } } }
}`;

const QUERIES = {
  assets: `assets(first: $n) { nodes ${ASSET} }`,
  assetsById: `assetsById(ids: $ids) ${ASSET}`,
  entities: 'entities(first: $n, filter: {kind: "session"}) { nodes { assets { nodes { group { id } } } } }',
  edges: 'edges(first: $n) { nodes { reviews { at } a { group { id } } b { identities { id } } } }',
  groups:
    'groups(first: $n) { nodes { id diameter flags bridges { nodes { step { sentence } } } assets { nodes { id } } } }',
  queue: 'reviewQueue(first: $n) { nodes { edge { a { group { id } } b { labels } review { at } } } }',
  placements: 'split(name: "clinic") { placements(first: $n) { nodes { asset { id group { id } } } } }',
  membership: 'membership(ids: $ids, split: "clinic") { groups partitions exclusions splitGroups }',
};

/** Whether two fields share a batch depends on which answer comes first. A call for each item would add 90. */
const MOST_UNSHARED_BATCHES = 5;

describe('store calls', () => {
  it('do not grow with the number of items returned', async () => {
    const { catalog } = await aClinic(120);
    await addPendingCopies(
      catalog,
      Array.from({ length: 100 }, (_, p) => [`p${p}-0`, `p${p + 1}-1`]),
    );
    let calls = 0;
    const counting = new Proxy(catalog.graph, {
      get: (graph, name: string) =>
        graph[name] &&
        ((...args) => {
          // Tokens and jobs are polled by the clock.
          if (name !== 'listRecords') calls++;
          return graph[name](...args);
        }),
    });
    const { ask } = await aServer(new Catalog(catalog.location, counting), { limits: { cost: 1e9 } });

    for (const [name, selection] of Object.entries(QUERIES)) {
      const callsFor = async (n: number) => {
        const ids = Array.from({ length: n }, (_, i) => `p${Math.floor(i / 3)}-${['0', '1', 'crop'][i % 3]}`);
        calls = 0;
        await ask(`{ ${selection.replace('$n', String(n)).replace('$ids', JSON.stringify(ids))} }`);
        return calls;
      };
      await callsFor(100);
      const [few, many] = [await callsFor(9), await callsFor(99)];
      expect(few).toBeGreaterThan(1);
      expect({ name, extra: many - few }).toEqual({ name, extra: Math.min(many - few, MOST_UNSHARED_BATCHES) });
    }
  });
});
