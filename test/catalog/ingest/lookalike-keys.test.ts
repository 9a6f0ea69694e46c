import { describe, expect, it } from '@jest/globals';
import { ingest } from '../../../src/catalog/ingest/ingest.js';
import { aCatalog } from '../../support/catalogs.js';
import { aFile } from '../../support/scratch.js';

async function warningsFor(...keys: string[]) {
  const csv = ['id,patient', ...keys.map((key, i) => `r${i},${key}`)].join('\n');
  return (await ingest(await aCatalog(), aFile('t.csv', csv))).warnings;
}

describe('keys that may be two spellings of one', () => {
  it('are pointed out', async () => {
    expect(await warningsFor('12', '12.0', '007', '7', 'p1', 'P1')).toEqual([
      expect.stringMatching(/^3 identity keys differ .* "12" and "12.0"/),
    ]);
  });

  it('are not those that merely look similar', async () => {
    expect(await warningsFor('1', '1', '10', '1.5', '0', 'P1', 'P10')).toEqual([]);
  });
});
