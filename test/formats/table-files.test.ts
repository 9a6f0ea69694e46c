import { describe, expect, it } from '@jest/globals';
import fc from 'fast-check';
import { parquetWriteBuffer } from 'hyparquet-writer';
import writeXlsxFile from 'write-excel-file/node';
import { readTable } from '../../src/formats/table/read-table.js';
import { delivered, emptyFiles, linksOf } from '../support/deliveries.js';
import { aFile, aFolder } from '../support/scratch.js';

const CELLS = [
  ['id', 'label', 'split', 'patient_id', 'captured_at'],
  ['007', 'caf\u00e9 \u20ac', 'train', '12', '2024-03-25'],
  ['7', 'dog', 'test', '13', '2024-03-02'],
];
const joined = (delimiter = ',', end = '\n') => CELLS.map((row) => row.join(delimiter) + end).join('');
const CSV = joined();
const objects = CELLS.slice(1).map((row) => Object.fromEntries(row.map((cell, i) => [CELLS[0]![i], cell])));

async function meaningOf(name, content) {
  const { rows } = await delivered(aFile(name, content));
  return rows.map((row) => [row.id, row.facts.labels, row.partition, linksOf(row), row.facts.capturedAt].join(' '));
}
const CLEAN = ['007 caf\u00e9 \u20ac train identity:12 2024-03-25', '7 dog test identity:13 2024-03-02'];

describe('a table as people save it', () => {
  it.each<[string, string, string | Uint8Array]>([
    ['commas', 't.csv', CSV],
    ['tabs', 't.tsv', joined('\t')],
    ['semicolons and CRLF', 't.csv', joined(';', '\r\n')],
    ['bare carriage returns', 't.csv', joined(',', '\r')],
    ['a byte order mark', 't.csv', `\ufeff${CSV}`],
    ['UTF-16 text from a spreadsheet', 't.txt', Buffer.from(`\ufeff${joined('\t', '\r\n')}`, 'utf16le')],
    ['UTF-16 without a byte order mark', 't.csv', Buffer.from(CSV, 'utf16le')],
    ['big-endian UTF-16', 't.csv', Buffer.from(`\ufeff${CSV}`, 'utf16le').swap16()],
    ['Windows-1252', 't.csv', Buffer.from(CSV.replace('\u20ac', '\x80'), 'latin1')],
    ['decomposed accents', 't.csv', CSV.normalize('NFD')],
    ['title rows', 't.csv', `sep=;\nScans, spring 2024;;;;\nDate;2024-04-01\n\n${joined(';')}`],
    ['empty rows and a total', 't.csv', `${joined(',', '\n,,,,\n\n')}Total,,,,\n`],
    ['spaces and trailing commas', 't.csv', joined(' , ', ',\n')],
    ['a shouted header', 't.CSV', CSV.replace(/^.*/, 'ID,Label,SPLIT,Patient ID,Captured At')],
    ['a repeated header', 't.csv', CSV.replace('\n7,', `\n${CELLS[0]}\n7,`)],
    ['zeros shielded from a spreadsheet', 't.csv', CSV.replace('007', '="007"')],
    ['JSON Lines', 't.jsonl', objects.map((object) => JSON.stringify(object)).join('\r\n\r\n')],
  ])('gives the clean result with %s', async (_, name, content) => {
    expect(await meaningOf(name, content)).toEqual(CLEAN);
  });

  it('gives it from Excel, with a title, typed cells and a sheet of notes', async () => {
    const typed = CELLS.slice(1).map(([id, label, split, patient, day]) => [
      id,
      label,
      split,
      Number(patient),
      new Date(day!),
    ]);
    const sheets = [
      { sheet: 'Notes', data: [['Read me']] },
      { sheet: 'Scans', data: [['Scans'], [], CELLS[0]!, ...typed], dateFormat: 'dd/mm/yyyy' },
    ];
    expect(await meaningOf('t.xlsx', await writeXlsxFile(sheets).toBuffer())).toEqual(CLEAN);
  });

  it('refuses a workbook with two tables, and a damaged one', async () => {
    const workbook = await writeXlsxFile(['train', 'test'].map((sheet) => ({ sheet, data: CELLS }))).toBuffer();
    await expect(meaningOf('t.xlsx', workbook)).rejects.toMatchObject({ code: 'SEVERAL_SHEETS' });
    await expect(meaningOf('t.xlsx', workbook.subarray(0, 200))).rejects.toMatchObject({ code: 'UNREADABLE_TABLE' });
  });

  it('gives it from Parquet, across row groups', async () => {
    const columnData = CELLS[0]!.map((name) => ({
      name,
      data: objects.map((object) => (name === 'patient_id' ? BigInt(object[name]) : object[name])),
    }));
    expect(await meaningOf('t.parquet', new Uint8Array(parquetWriteBuffer({ columnData, rowGroupSize: 1 })))).toEqual(
      CLEAN,
    );
  });

  it('decodes an accent that first appears late', async () => {
    const csv = `id,label\n${'a,the cat that was in the room\n'.repeat(5000)}z,Jos\u00e9\n`;
    for (const encoding of ['utf8', 'latin1'] as const) {
      const { rows } = await delivered(aFile('t.csv', Buffer.from(csv, encoding)));
      expect(rows.at(-1)!.facts.labels).toEqual(['Jos\u00e9']);
    }
  });

  it('decodes a first accent that lies across two pieces of the file', async () => {
    const { rows } = await delivered(aFile('t.csv', `id,label\n${'a'.repeat(2 ** 16 - 11)},\u00e9\n`));
    expect(rows[0]!.facts.labels).toEqual(['\u00e9']);
  });

  it('reads a table that starts as a bitmap does', async () => {
    const { rows } = await delivered(aFile('t.csv', 'BMI,id,label\n22,a,caf\u00e9\n'));
    expect(rows[0]!.facts.labels).toEqual(['caf\u00e9']);
  });

  it('sees a JSON key that only the last line has', async () => {
    const { rows } = await delivered(aFile('t.jsonl', `${'{"id":"a"}\n'.repeat(2000)}{"id":"b","derived_from":["a"]}`));
    expect(linksOf(rows.at(-1)!)).toEqual(['derived_from:a']);
  });

  it('loses no row of a table without a header', async () => {
    const { rows } = await delivered(aFile('t.csv', 'a.jpg,cat\nb.jpg,dog\n'), { map: { label: 'column2' } });
    expect(rows.map(({ facts }) => `${facts.path} ${facts.labels}`)).toEqual(['a.jpg cat', 'b.jpg dog']);
  });

  it('gives back any quoted cells with their lines, wherever the file is cut into pieces', async () => {
    const cell = fc.string({ unit: fc.constantFrom('a', ',', ';', '"', '\n', ' ', '\u732b'), maxLength: 60 });
    const rows = fc.sample(fc.tuple(cell, cell), { seed: 1, numRuns: 12_000 }).map((cells, i) => [`r${i}`, ...cells]);
    const lines = rows.map((cells) => cells.map((text) => `"${text.replaceAll('"', '""')}"`).join(','));
    const read: unknown[] = [];
    for await (const batch of (await readTable(aFile('t.csv', `id,x,y\r\n${lines.join('\r\n')}`))).rows())
      read.push(...batch);
    let line = 2;
    const expected = rows.map((cells, i) => {
      const row = { line, cells: cells.map((text) => text.trim()) };
      line += lines[i]!.split('\n').length;
      return row;
    });
    expect(JSON.stringify(read) === JSON.stringify(expected)).toBe(true);
  });
});

describe('lists and tables named after partitions', () => {
  const summary = ({ rows }) =>
    rows.map(({ id, facts, partition }) => `${id ?? facts.path} ${facts.labels ?? '-'} ${partition}`);
  const lists = {
    'ucf-train.txt': 'Run/v 1.avi 1\r\nSit/v2.avi 2\r\n',
    'testlist01.txt': 'Run/v3.avi\n',
    'classes.txt': 'Run\n',
  };

  it('reads a folder of lists as one dataset, labelled alike', async () => {
    const read = await delivered(aFolder(lists));
    expect(summary(read)).toEqual(['Run/v3.avi Run test', 'Run/v 1.avi Run train', 'Sit/v2.avi Sit train']);
    expect(read.skipped).toMatchObject([{ path: 'classes.txt' }]);
  });

  it('keeps class numbers that the folders do not repeat, and takes bare names for IDs', async () => {
    expect(summary(await delivered(aFile('val.txt', 'x/a.jpg 1\nx/b.jpg 2\n')))).toEqual([
      'x/a.jpg 1 val',
      'x/b.jpg 2 val',
    ]);
    expect(summary(await delivered(aFile('trainval.txt', '007\n')))).toEqual(['007 - undefined']);
  });

  it('maps a column that only some of the tables have', async () => {
    const dir = aFolder({ 'train.csv': 'id,dx\na,nv\n', 'test.csv': 'id\nb\n' });
    expect(summary(await delivered(dir, { map: { label: 'dx' } }))).toEqual(['b - test', 'a nv train']);
    await expect(delivered(dir, { map: { label: 'dy' } })).rejects.toMatchObject({ code: 'UNKNOWN_COLUMN' });
  });

  it('refuses two lists for one partition, which would invent leaks', async () => {
    await expect(delivered(aFolder({ ...lists, 'testlist02.txt': 'Sit/v2.avi\n' }))).rejects.toMatchObject({
      code: 'SEVERAL_SPLITS',
    });
  });

  it('divides the pictures beside them, and keeps those that no table names', async () => {
    const tables = { 'train.csv': 'image_id,class\na,cat\n', 'test.csv': 'image_id\nb\n' };
    const read = await delivered(aFolder({ ...tables, ...emptyFiles('images/a.jpg', 'images/b.jpg', 'images/c.jpg') }));
    expect(summary(read)).toEqual(['b - test', 'a cat train', 'images/c.jpg - undefined']);
    expect(read.skipped).toEqual([]);
  });
});
