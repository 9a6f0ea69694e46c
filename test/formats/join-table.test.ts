import { describe, expect, it } from '@jest/globals';
import { delivered, emptyFiles, linksOf } from '../support/deliveries.js';
import { aFile, aFolder } from '../support/scratch.js';

const FILES = ['test/cat/1.jpg', 'test/cat/b.png', 'train/cat/1.jpg', 'train/dog/a.jpg'];
const join = (csv, options = {}) =>
  delivered(aFolder(emptyFiles(...FILES)), { table: aFile('t.csv', csv), ...options });
const linked = ({ rows }) =>
  Object.fromEntries(rows.filter(({ links }) => links).map((row) => [row.facts.path, `${linksOf(row)}`]));

describe('joining a table to a dataset', () => {
  it('matches by path, by the end of a foreign path, by name and by stem', async () => {
    const joined = await join('file,patient\ntrain\\cat\\1.jpg,p\nD:\\set\\test\\cat\\1.jpg,q\nA.jpg,r\nb,s\n');
    expect(linked(joined)).toEqual({
      'train/cat/1.jpg': 'identity:p',
      'test/cat/1.jpg': 'identity:q',
      'train/dog/a.jpg': 'identity:r',
      'test/cat/b.png': 'identity:s',
    });
    expect(joined.warnings).toEqual([]);
  });

  it('counts what is unmatched on both sides, and keeps the files', async () => {
    const joined = await join('file,patient\na.jpg,p\ngone.jpg,q\ntest/dog/a.jpg,r\n');
    expect(joined.rows).toHaveLength(4);
    expect(joined.warnings).toEqual([expect.stringMatching(/^2 of 3 rows/), expect.stringMatching(/^3 assets had no/)]);
    expect(joined.skipped.map(({ path }) => path)).toEqual(['gone.jpg', 'test/dog/a.jpg']);
  });

  it('refuses an ambiguous name, and a table that matches nothing', async () => {
    await expect(join('file,patient\n1.jpg,p\n')).rejects.toThrow(
      'line 2: "1.jpg" is ambiguous: it could be test/cat/1.jpg or train/cat/1.jpg',
    );
    await expect(join('file,patient\nz.jpg,p\n')).rejects.toMatchObject({ code: 'TABLE_MATCHES_NOTHING' });
  });

  it("overrules a pattern's and the folder's labels, and says so of partitions", async () => {
    const { rows, warnings } = await join('image_id,label,split\na,fox,val\n', { patterns: ['{*}/{site}/{label}'] });
    expect(rows[0]).toMatchObject({ id: 'a', partition: 'val', facts: { labels: ['fox'] }, links: [{ kind: 'site' }] });
    expect(warnings).toContainEqual(expect.stringContaining('overrules'));
  });

  it('delivers a file once for each of its rows', async () => {
    const { rows } = await join('file,label,annotator\na.jpg,dog,n1\na.jpg,fox,n2\n');
    expect(rows.slice(0, 2).map(({ facts }) => `${facts.annotator} ${facts.labels}`)).toEqual(['n1 dog', 'n2 fox']);
  });

  it('joins records by ID, with one mapping over both tables', async () => {
    const options = { table: aFile('more.csv', 'id,who\na,p\n'), map: { label: 'dx', identity: 'who' } };
    const { rows } = await delivered(aFile('t.csv', 'id,dx\na,nv\n'), options);
    expect(rows).toMatchObject([{ facts: { labels: ['nv'] }, links: [{ target: 'p' }] }]);
    await expect(delivered(aFile('t.csv', 'id\na\n'), options)).rejects.toMatchObject({ code: 'UNKNOWN_COLUMN' });
  });
});
