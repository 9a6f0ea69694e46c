import { describe, expect, it } from '@jest/globals';
import { delivered, emptyFiles, linksOf } from '../support/deliveries.js';
import { aFolder } from '../support/scratch.js';

function withColumn(column: string, options = {}) {
  const tables = { 'train.csv': `file_name,${column}\n1.jpg,A\n`, 'test.csv': `file_name,${column}\n1.jpg,B\n` };
  return delivered(aFolder({ ...emptyFiles('train_images/1.jpg', 'test_images/1.jpg'), ...tables }), options);
}

describe('train.csv and test.csv beside a folder for each partition', () => {
  it.each([
    ['patient_id', {}],
    ['who', { map: { identity: 'who' } }],
  ])('give the keys under %s to the pictures of their own partition', async (column, options) => {
    const { rows } = await withColumn(column, options);
    expect(rows.map((row) => [row.facts.path, row.partition, ...linksOf(row)]).sort()).toEqual([
      ['test_images/1.jpg', 'test', 'identity:B'],
      ['train_images/1.jpg', 'train', 'identity:A'],
    ]);
  });

  it('are only pointed out where they hold no keys', async () => {
    expect(await withColumn('label')).toMatchObject({ mapping: {}, warnings: [expect.stringContaining('not read')] });
  });
});
