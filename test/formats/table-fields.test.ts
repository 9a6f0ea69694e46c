import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, it } from '@jest/globals';
import { delivered, emptyFiles, linksOf } from '../support/deliveries.js';
import { aFile, aFolder } from '../support/scratch.js';

const read = (csv, options = {}) => delivered(aFile('t.csv', csv), options);
const pathsOnDisk = (rows) => rows.filter(({ onDisk }) => onDisk).map(({ facts }) => facts.path);

describe('the fields of a table', () => {
  it('reads every field', async () => {
    const cells = {
      ...{ id: 'a', path: 'a.jpg', label: 'cat', split: 'Validation', derived_from: 'm', operation: 'crop' },
      ...{ region: '0 0 9 9', augmented: 'TRUE', source: 's', recording: 'r', session: 'e', identity: 'p', site: 't' },
      ...{
        device: 'd',
        contributor: 'c',
        'entity:lesion': 'l',
        same_as: 'old',
        frame: '12.0',
        start: '1:07.5',
        end: '70',
      },
      ...{ captured_at: '2024-03-31', labelled_at: '2024-04-01T10:00+02:00', annotator: 'n', license: 'CC0' },
      ...{ consent: 'none', sha256: 'AB'.repeat(32), weight: '3' },
    };
    const { rows, mapping } = await read(`${Object.keys(cells)}\n${Object.values(cells)}\n`);
    expect(Object.keys(mapping).sort()).toEqual(Object.keys(cells).slice(0, -1).sort());
    expect(rows).toMatchObject([{ id: 'a', partition: 'val', source: 't.csv', row: 2 }]);
    expect(rows[0]!.facts).toEqual({
      ...{ type: 'RECORD', path: 'a.jpg', labels: ['cat'], augmented: true, capturedAt: '2024-03-31' },
      ...{ labelledAt: '2024-04-01T08:00:00Z', annotator: 'n', license: 'CC0', consent: 'none' },
      ...{ sha256: 'ab'.repeat(32), attributes: { weight: '3' } },
    });
    expect(linksOf(rows[0]!).join(' ')).toBe(
      'contributor:c derived_from:m device:d identity:p lesion:l recording:r same_as:old session:e site:t source:s',
    );
    expect(rows[0]!.links!.filter(({ detail }) => detail)).toMatchObject([
      {
        kind: 'derived_from',
        detail: { operation: 'crop', region: '0 0 9 9' },
        origin: { type: 'FILE', source: 't.csv' },
      },
      { kind: 'recording', detail: { frame: 12, start: 67.5, end: 70 }, row: 2 },
    ]);
  });

  it('puts a position on the parent where there is no recording', async () => {
    const { rows } = await read('id,parent,frame\na,v,3\nb,,4\n');
    expect(rows).toMatchObject([{ links: [{ detail: { frame: 3 } }] }, { facts: { attributes: { frame: '4' } } }]);
  });

  it('recognises usual spellings, and lets a mapping overrule or drop them', async () => {
    const csv = 'file_name,Patient ID,sequenceId,SESSION_ID,who\na.jpg,p,r,s,w\n';
    const usual = { path: 'file_name', identity: 'Patient ID', recording: 'sequenceId', session: 'SESSION_ID' };
    expect((await read(csv)).mapping).toEqual(usual);
    const { mapping } = await read(csv, { map: { identity: 'WHO', session: '' } });
    expect(mapping).toEqual({ path: 'file_name', identity: 'who', recording: 'sequenceId' });
  });

  it('does not go by a name alone where the cells say otherwise', async () => {
    const { mapping } = await read('image,person,date,start,set\na.jpg,1,spring,north,A\nb.jpg,0,autumn,south,B\n');
    expect(mapping).toEqual({ path: 'image' });
  });

  it('keeps IDs as text', async () => {
    expect((await read('id\n007\n7\n1e3\nNA\n')).rows.map(({ id }) => id)).toEqual(['007', '7', '1e3', 'NA']);
    const { rows } = await delivered(aFile('t.jsonl', '{"id":12345678901234567890}\n{"id":12345678901234567891}'));
    expect(rows.map(({ id }) => id)).toEqual(['12345678901234567890', '12345678901234567891']);
  });

  it('counts blank keys, which join nothing', async () => {
    const { rows, blankKeys } = await read('id,subject,parent\na,,\nb,NA,\nc,Unknown,\nd,-,\ne,null,\nf,0,\n');
    expect(rows.flatMap(linksOf)).toEqual(['identity:0']);
    expect(blankKeys).toEqual({ identity: 5 });
  });

  it('points out a column that looks like a key', async () => {
    const { warnings } = await read('id,study_id,age_group,colour\na,l1,30,red\nb,l1,30,red\n');
    expect(warnings).toEqual([expect.stringContaining('--map identity=study_id')]);
  });

  it('reads several labels or keys from one cell', async () => {
    const csv = `id,label,identity\na,dog|cat,"[""p"",""q""]"\nb,"['x', 'y']",p|q\nc,"tench, Tinca",\nd,none,\n`;
    const { rows } = await read(csv);
    expect(rows.map(({ facts }) => facts.labels)).toEqual([['cat', 'dog'], ['x', 'y'], ['tench, Tinca'], ['none']]);
    expect(rows.flatMap(linksOf)).toEqual(['identity:p', 'identity:q', 'identity:p|q']);
    expect((await read('id,labels\na,"x, y"\n')).rows[0]!.facts.labels).toEqual(['x', 'y']);
  });

  it('keeps a column called __proto__ as an attribute', async () => {
    const { rows } = await read('id,__proto__,constructor\na,x,y\n');
    expect(JSON.stringify(rows[0]!.facts.attributes)).toBe('{"__proto__":"x","constructor":"y"}');
  });

  it('hashes the content columns of records, unless all are empty', async () => {
    const { rows } = await read('id,x,y\na,1,23\nb,1,23\nc,12,3\nd,,\n', { content: ['x', 'y'] });
    const [a, b, c, d] = rows.map(({ facts }) => facts.contentHash);
    expect([a === b, a === c, typeof a, d]).toEqual([true, false, 'string', undefined]);
  });

  it('lists all bad rows together, by line', async () => {
    const error = await read('id,frame,note\na,1,"two\nlines"\nb,x,\n,3,\nc,4,x,y\nd,5,"open\n').catch(
      (thrown) => thrown,
    );
    expect(error.code).toBe('BAD_ROWS');
    expect(error.message).toMatch(/t\.csv has 4 problems/);
    for (const problem of ['4: frame is "x"', '5: it has no ID', '6: 4 cells', '7: a quote is never closed']) {
      expect(error.message).toContain(`line ${problem}`);
    }
    expect(error.remedy).toContain('whole number');
  });

  it.each([
    ['UNKNOWN_COLUMN', 'id\na\n', { map: { identity: 'who' } }],
    ['UNKNOWN_COLUMN', 'id\na\n', { content: ['text'] }],
    ['UNKNOWN_FIELD', 'id\na\n', { map: { lesion: 'id' } }],
    ['NO_ID_COLUMN', 'x,y\n1,2\n', {}],
    ['DUPLICATE_COLUMN', 'id,patient,patient\na,1,2\n', {}],
    ['EMPTY_TABLE', '\n', {}],
  ])('refuses with %s', async (code, csv, options) => {
    await expect(read(csv, options)).rejects.toMatchObject({ code });
  });
});

describe('the dates of a table', () => {
  const dates = async (cells, options = {}) => {
    const { rows } = await read(`id,captured_at\n${cells.map((cell, i) => `${i},"${cell}"`).join('\n')}`, options);
    return rows.map(({ facts }) => facts.capturedAt);
  };

  it('reads the usual spellings', async () => {
    const days = ['2024/3/5', '20240305', '5 March 2024', 'Tue, Mar 5th, 2024', '05-Mar-24', '45356'];
    expect(new Set(await dates(days))).toEqual(new Set(['2024-03-05']));
    const local = ['2024:03:05 14:30:00', 'Mar 5, 2024 2:30 PM', '20240305_143000'];
    expect(new Set(await dates(local))).toEqual(new Set(['2024-03-05T14:30:00']));
    const zoned = ['2024-03-05 09:30-0500', '2024-03-05T14:30:00.000Z', '1709649000', '1709649000000'];
    expect(new Set(await dates(zoned))).toEqual(new Set(['2024-03-05T14:30:00Z']));
  });

  it('refuses an ambiguous day and month by name, unless the column or an option settles it', async () => {
    await expect(dates(['01/02/2024'])).rejects.toMatchObject({
      message: expect.stringContaining('line 2: captured_at is "01/02/2024"'),
      remedy: expect.stringContaining('--date-order'),
    });
    expect(await dates(['01/02/2024'], { dateOrder: 'mdy' })).toEqual(['2024-01-02']);
    expect((await dates([...Array(3000).fill('01/02/2024'), '25/12/2024']))[0]).toBe('2024-02-01');
  });

  it.each([[['25/12/2024', '12/25/2024']], [['2024-02-30']], [['2024-01-01 25:00']]])('refuses %j', async (cells) => {
    await expect(dates(cells)).rejects.toMatchObject({ code: 'BAD_ROWS' });
  });
});

describe('the files that a table names', () => {
  const beside = (csv, ...files) => delivered(join(aFolder({ 't.csv': csv, ...emptyFiles(...files) }), 't.csv'));

  it('finds them through backslashes, case and Unicode form, and spells them as on disk', async () => {
    const { rows, skipped } = await beside(
      'path\n.\\train\\A.jpg\ntest/caf\u00e9.mp4\n',
      'train/a.JPG',
      'test/cafe\u0301.mp4',
    );
    expect(rows).toMatchObject([
      { onDisk: true, partition: 'train', facts: { path: 'train/a.JPG', type: 'IMAGE' } },
      { onDisk: true, partition: 'test', facts: { path: 'test/cafe\u0301.mp4', type: 'VIDEO' } },
    ]);
    expect(skipped).toEqual([]);
  });

  it('finds bare names in the folders beside it, unless two hold one', async () => {
    const { rows } = await beside('file\na.jpg\nb.jpg\n', 'part1/a.jpg', 'part2/b.jpg');
    expect(rows.map(({ facts }) => facts.path)).toEqual(['part1/a.jpg', 'part2/b.jpg']);
    await expect(beside('file\na.jpg\n', 'x/a.jpg', 'y/a.jpg')).rejects.toThrow('x/a.jpg and y/a.jpg');
  });

  it('takes rows for records when no file is there, and for unread when only some are', async () => {
    expect(await beside('path\na.jpg\nb.jpg\n')).toMatchObject({
      skipped: [],
      warnings: [expect.stringContaining('no pixels')],
    });
    expect(await beside('path\na.jpg\nb.jpg\n', 'a.jpg')).toMatchObject({
      rows: [{ onDisk: true }, { facts: { type: 'RECORD' } }],
      skipped: [{ path: 'b.jpg', unread: true }],
    });
  });

  it('follows absolute paths and those that lead up to pictures, and to no other kind of file', async () => {
    const dir = aFolder(emptyFiles('images/a.jpg', 'images/b.jpg', 'secret.key', 'lists/c.jpg'));
    const table = join(dir, 'lists/t.csv');
    writeFileSync(table, `path\n../images/a.jpg\n${join(dir, 'images/b.jpg')}\nc.jpg\n../secret.key\n`);
    const { rows, skipped } = await delivered(table);
    expect(pathsOnDisk(rows)).toEqual(['../images/a.jpg', '../images/b.jpg', 'c.jpg']);
    expect(skipped).toEqual([{ path: '../secret.key', reason: expect.stringContaining('--table'), unread: true }]);
  });

  it.each(['image_id', 'image_name'])(
    'takes the stems under %s for pictures, and not for their masks',
    async (name) => {
      const { rows, mapping } = await beside(`${name}\na\nb.1\n`, 'images/a.jpg', 'images/b.1.PNG', 'masks/a.png');
      expect(pathsOnDisk(rows)).toEqual(['images/a.jpg', 'images/b.1.PNG']);
      expect(mapping.path).toBe(name);
    },
  );

  it('leaves IDs alone that match a few files by chance, or when told to', async () => {
    const { rows, skipped } = await beside('id\n1\n2\n3\n', 'figures/1.png');
    expect([pathsOnDisk(rows), skipped]).toEqual([[], []]);
    const table = join(aFolder({ 't.csv': 'id\n1\n', '1.png': '' }), 't.csv');
    expect(pathsOnDisk((await delivered(table, { map: { path: '' } })).rows)).toEqual([]);
  });

  it('looks in a folder that only late rows need', async () => {
    const { rows } = await beside(`file\n${'a.jpg\n'.repeat(1500)}b.jpg\n`, 'part1/a.jpg', 'part2/b.jpg');
    expect(pathsOnDisk(rows).at(-1)).toBe('part2/b.jpg');
  });
});

describe('a column that the first rows leave open', () => {
  it('gives way to another of its field only if it stays empty', async () => {
    const csv = `id,patient_id,lesion_id\n${'a,,L1\n'.repeat(1500)}`;
    expect((await read(csv)).mapping.identity).toBe('lesion_id');
    expect((await read(`${csv}b,P1,L2`)).mapping.identity).toBe('patient_id');
  });

  it.each([
    ['video', '0', '2', 'recording'],
    ['person', '1', 'Ann', 'identity'],
    ['person', '', '1', undefined],
    ['picture', '', 'a.jpg', 'path'],
  ])('judges %s, first %j and later %j, as in the other order', async (column, early, late, field) => {
    const lines = [...Array(1500).fill(early), late].map((cell, i) => `r${i},${cell}`);
    for (const ordered of [lines, [...lines].reverse()]) {
      const { mapping } = await read([`id,${column}`, ...ordered].join('\n'));
      expect(mapping).toEqual({ id: 'id', ...(field && { [field]: column }) });
    }
  });
});
