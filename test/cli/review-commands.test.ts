import { describe, expect, it } from '@jest/globals';
import { aCatalogOf, addEdges } from '../catalog/similarity/records.js';
import { aCli } from '../support/cli.js';

async function aCliWithEdges() {
  const unseen = aCli();
  const catalog = await aCatalogOf(['id,split', 'a,train', 'b,train', 'c,test'], unseen.catalog);
  const ids = await addEdges(catalog, [
    ['a', 'c'],
    ['a', 'b', { kind: 'IDENTICAL', status: 'CONFIRMED', score: 1 }],
  ]);
  return { unseen, ids };
}

describe('the review commands', () => {
  it('list edges by status, kind and score', async () => {
    const { unseen, ids } = await aCliWithEdges();
    const idsOf = async (...flags: string[]) => (await unseen('edges', '--json', ...flags)).lines.map(({ id }) => id);

    expect((await unseen('edges', '--status', 'pending', '--json')).lines).toMatchObject([
      { id: ids[0], a: 'a', b: 'c', kind: 'COPY', status: 'PENDING', score: 0.7 },
    ]);
    expect(await idsOf('--kind', 'copy,identical', '--min-score', '0.8')).toEqual([ids[1]]);
    expect(await idsOf('--limit', '1')).toEqual(ids.toSorted().slice(0, 1));
    expect(await unseen('edges', '--status', 'maybe')).toMatchObject({
      status: 2,
      stderr: expect.stringContaining('confirmed, pending, rejected'),
    });
  });

  it('go from the queue through a verdict to calibration', async () => {
    const { unseen, ids } = await aCliWithEdges();
    expect((await unseen('queue')).stdout).toContain(
      'Accepting it merges 2 groups into one of 3 assets (2 + 1), and is a leak between train and test',
    );

    await unseen('review', ids[0], 'accept');

    expect((await unseen('queue', '--json')).lines).toEqual([]);
    expect((await unseen('edges')).stdout).toMatch(/COPY +CONFIRMED \(reviewed\) +0\.70 +a +c +crop/);
    expect((await unseen('calibrate')).stdout).toMatch(/0\.70-0\.75 +1 +1 +0 +100% +21%-100%/);
  });
});
