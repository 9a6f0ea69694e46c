import { describe, expect, it } from '@jest/globals';
import fc from 'fast-check';
import { putAssets } from '../../src/catalog/ingest/put-assets.js';
import { type Order, readCursor, writeCursor } from '../../src/graphql/cursor.js';
import { groupId } from '../../src/model/group.js';
import { aClinic, addPendingCopies } from './clinic.js';

/** Each list as a query with PAGE for its arguments, and the selection that tells its items apart. */
const LISTS: Record<string, [string, string]> = {
  assets: ['{ list: assets(PAGE) ITEMS }', 'id'],
  entities: ['{ list: entities(PAGE) ITEMS }', 'id'],
  edges: ['{ list: edges(PAGE) ITEMS }', 'id'],
  groups: ['{ list: groups(claim: "files", PAGE) ITEMS }', 'id'],
  revisions: ['{ list: revisions(PAGE) ITEMS }', 'number'],
  queue: ['{ list: reviewQueue(PAGE) ITEMS }', 'id'],
  placements: ['{ split(name: "clinic") { list: placements(PAGE) ITEMS } }', 'asset { id }'],
  members: [`{ group(id: "${groupId('p0-0')}") { list: assets(PAGE) ITEMS } }`, 'id'],
  'linked nodes': ['{ entity(id: "site:site0") { list: members(PAGE) ITEMS } }', 'id'],
  'assets of an entity': ['{ entity(id: "site:site0") { list: assets(PAGE) ITEMS } }', 'id'],
  'edges of an asset': ['{ asset(id: "p1-1") { list: edges(PAGE) ITEMS } }', 'id'],
};

function queryFor(name: string) {
  const [query, item] = LISTS[name]!;
  const items = `{ nodes { ${item} } pageInfo { hasNextPage endCursor } }`;
  return `query ($first: Int! = 2, $after: String) ${query.replace('PAGE', 'first: $first, after: $after').replace('ITEMS', items)}`;
}

const listIn = (data) => data.list ?? Object.values<any>(data)[0].list;

async function aBusyClinic() {
  const clinic = await aClinic();
  await addPendingCopies(
    clinic.catalog,
    ['p4-0', 'p5-0', 'p6-0'].map((id) => ['p1-1', id]),
  );
  return clinic;
}

describe('paging', () => {
  it('gives every item of every list once, in the order of one large page', async () => {
    const { ask } = await aBusyClinic();
    for (const name of Object.keys(LISTS)) {
      const whole = listIn(await ask(queryFor(name), { first: 1000 }));
      const walked: unknown[] = [];
      for (let pageInfo = { hasNextPage: true, endCursor: null }; pageInfo.hasNextPage; ) {
        const page = listIn(await ask(queryFor(name), { after: pageInfo.endCursor }));
        walked.push(...page.nodes);
        pageInfo = page.pageInfo;
      }
      expect(whole.nodes.length).toBeGreaterThan(2);
      expect({ name, walked }).toEqual({ name, walked: whole.nodes });
    }
  });

  it('neither skips nor repeats an asset when others arrive between two pages', async () => {
    const { ask, catalog } = await aClinic(4);
    const first = listIn(await ask(queryFor('assets'), { first: 11 }));
    await putAssets(catalog, 'clinic', [{ id: 'a-newcomer' }]);
    const second = listIn(await ask(queryFor('assets'), { after: first.pageInfo.endCursor }));
    expect([first.nodes[10], ...second.nodes].map(({ id }) => id)).toEqual(['p3-1', 'p3-crop', 'a-newcomer']);
  });

  it("refuses another list's cursor", async () => {
    const { ask, refusal } = await aBusyClinic();
    const [first, ...others] = Object.keys(LISTS);
    const after = listIn(await ask(queryFor(first!))).pageInfo.endCursor;
    for (const name of others) expect(await refusal(queryFor(name), { after })).toBe('INVALID_CURSOR');
  });

  it('answers a damaged cursor with a page or a clear refusal, never a failure', async () => {
    const { ask, refusal } = await aBusyClinic();
    const names = Object.keys(LISTS);
    const parts = new Map<string, unknown[]>();
    for (const name of names) {
      const { endCursor } = listIn(await ask(queryFor(name))).pageInfo;
      parts.set(name, JSON.parse(Buffer.from(endCursor, 'base64url').toString()));
    }
    const part = fc.oneof(fc.jsonValue({ maxDepth: 1 }), fc.integer(), fc.nat(40), fc.string({ unit: 'binary' }));
    const outcomes = new Set<string | undefined>();
    await fc.assert(
      fc.asyncProperty(fc.constantFrom(...names), fc.integer({ min: 1, max: 2 }), part, async (name, place, value) => {
        const damaged = Object.assign([...parts.get(name)!], { [place]: value });
        const after = Buffer.from(JSON.stringify(damaged)).toString('base64url');
        outcomes.add(await refusal(queryFor(name), { after }));
      }),
      { seed: 3, numRuns: 200 },
    );
    expect(outcomes).toEqual(new Set([undefined, 'INVALID_CURSOR', 'STALE_CURSOR']));
  });
});

describe('cursors', () => {
  const order: Order = { list: 'things', types: ['number', 'string'] };
  const position = fc.tuple(fc.nat(), fc.string({ unit: 'binary' }));

  it('read back as they were written', () => {
    const property = fc.property(
      position,
      (each) => void expect(readCursor(order, writeCursor(order, each))).toEqual(each),
    );
    fc.assert(property, { seed: 1 });
  });

  it('are refused when cut short, padded or made up', () => {
    const cut = fc.tuple(position, fc.nat()).map(([each, n]) => writeCursor(order, each).slice(0, n % 15));
    const padded = position.map((each) => `${writeCursor(order, each)}=`);
    const property = fc.property(fc.oneof(cut, padded, fc.string(), fc.base64String()), (text) => {
      expect(() => readCursor(order, text)).toThrow('not a cursor of this list of things');
    });
    fc.assert(property, { seed: 2, numRuns: 500 });
  });
});
