import { execFile } from 'node:child_process';
import { promisify } from 'node:util';
import { describe, expect, it } from '@jest/globals';
import { pythonWith } from '../../scripts/benchmarks/python.js';
import { addToken } from '../../src/catalog/access/tokens.js';
import { link } from '../../src/catalog/grouping/links.js';
import { ingest } from '../../src/catalog/ingest/ingest.js';
import { blocksOf } from '../support/doc-examples.js';
import { aFile } from '../support/scratch.js';
import { aServer } from '../support/server.js';

const python = pythonWith('scikit-learn', ['scikit-learn']);

describe('the Python example of docs/graphql.md', () => {
  it('gives scikit-learn groups in input order, all from one revision', async () => {
    const { url, catalog } = await aServer();
    await ingest(catalog, aFile('visits.csv', blocksOf('docs/graphql.md', 'csv')[0]!));
    const { token } = await addToken(catalog, 'trainer', 'reader');
    // Two groups merge while the first batch of the second call is being answered.
    const { getMembershipOf } = catalog.graph;
    let requests = 0;
    catalog.graph.getMembershipOf = async (...args) => {
      if (++requests === 2) await link(catalog, [{ from: 'b1', to: 'a1' }], { by: 'a test' });
      return getMembershipOf.apply(catalog.graph, args);
    };
    const script = `${blocksOf('docs/graphql.md', 'python')[0]}
print(json.dumps([fetch_groups(ids, batch=2) == (groups, revision), fetch_groups(ids)[0] == groups]))`;
    const env = { ...process.env, UNSEEN_URL: url, UNSEEN_TOKEN: token, no_proxy: '127.0.0.1' };
    const { stdout } = await promisify(execFile)(python, ['-c', script], { env });

    const [first, second, [isSameInBatches, isSameAfterMerge]] = stdout
      .trim()
      .split('\n')
      .map((line) => JSON.parse(line));
    expect([...first, ...second].sort()).toEqual(['a1', 'a1-crop', 'b1', 'b2', 'c1', 'd1']);
    for (const [a, b] of [
      ['a1', 'a1-crop'],
      ['b1', 'b2'],
    ])
      expect(first.includes(a)).toBe(first.includes(b));
    expect([isSameInBatches, isSameAfterMerge]).toEqual([true, false]);
  });
});
