import { join } from 'node:path';
import { describe, expect, it } from '@jest/globals';
import { parquetWriteBuffer } from 'hyparquet-writer';
import {
  type Audit,
  type AuditPathOptions,
  auditPath,
  auditSplit,
  createSplit,
  exportSplit,
  fix,
  freezeSplit,
  ingest,
  link,
  review,
} from '../../../src/index.js';
import { aCatalog } from '../../support/catalogs.js';
import { aPicture, aYoloDataset, type Files, picturesAt } from '../../support/datasets.js';
import { aMosaic, aPhoto, asJpeg, editing } from '../../support/pictures.js';
import { aFile, aFolder, scratchPath } from '../../support/scratch.js';

/** The verdict, and the checks that left it open. */
function outcomeOf({ verdict, findings }: Audit) {
  const open = findings.filter(({ severity, waived }) => severity === 'unresolved' && !waived);
  return [verdict, ...open.map(({ check }) => check)].join(' ');
}
const audited = async (path: string, options: AuditPathOptions = {}) =>
  outcomeOf(await auditPath(await aCatalog(), path, options));
const table = (...lines: string[]) => aFile('data.csv', lines.join('\n'));
const crossing = (column: string, value = 'k1') =>
  table(`id,split,${column}`, `a,train,${value}`, 'b,train,k2', `c,test,${value}`);
const numbered = (count: number, rowOf: (i: number) => string) =>
  Array.from({ length: count }, (_, i) => `a${i},${i < count / 2 ? 'train' : 'test'},${rowOf(i)}`);

describe('a column that looks like a key and is not mapped', () => {
  it.each([
    'case_id',
    'Case Number',
    'StudyInstanceUID',
    'CASEID',
    'pid',
    'speaker',
    'group',
    '患者ID',
    'md5',
    'orig_filename',
  ])('leaves the audit unresolved where a value of %s crosses', async (column) => {
    expect(await audited(crossing(column))).toBe('unresolved unused-key');
  });

  it.each([
    ['patient_weight', '70'],
    ['lesion_location', 'back'],
    ['has_lesion', '1'],
    ['page_number', '1'],
    ['clinic_id', 'c1'],
    ['case_id', 'NA'],
  ])('is no cause where %s shares %s', async (column, value) => {
    expect(await audited(crossing(column, value))).toBe('clean');
  });

  it('is known by its values alone, where they are codes', async () => {
    expect(await audited(table('id,split,wer', ...numbered(24, (i) => `P${10 + (i % 12)}`)))).toBe(
      'unresolved unused-key',
    );
  });

  it('is no cause where it counts within each patient, or follows the label', async () => {
    expect(await audited(table('id,split,patient,visit', ...numbered(24, (i) => `P${i >> 1},${1 + (i % 2)}`)))).toBe(
      'clean',
    );
    expect(await audited(table('id,split,label,breed_id', ...numbered(8, (i) => `c${i % 2},${i % 2}`)))).toBe('clean');
  });

  it('is watched beside a mapped key, and across two tables that spell it differently', async () => {
    const folder = aFolder({
      'train.csv': 'id,patient,family_id\na,P1,F1',
      'test.csv': 'id,patient,Family ID\nb,P2,F1',
    });
    expect(await audited(folder)).toBe('unresolved unused-key');
  });

  it('is settled by its remedy, a waiver, a claim that ignores it, or turning its field off', async () => {
    const { findings } = await auditPath(await aCatalog(), crossing('case_id'));
    expect(findings[0]!.summary).toContain('--map identity=case_id');
    expect(await audited(crossing('case_id'), { map: { identity: 'case_id' } })).toBe('leaking');
    expect(await audited(crossing('case_id'), { allow: ['unused-key'] })).toBe('clean');
    expect(await audited(crossing('case_id'), { claim: 'files' })).toBe('clean');
    expect(await audited(crossing('patient'), { map: { identity: '' } })).toBe('clean');
  });

  it('is kept together by a split where the ratios allow, though it joins no groups', async () => {
    const catalog = await aCatalog();
    await ingest(catalog, table('id,split,case_id', ...numbered(60, (i) => `k${i % 20}`)));
    const { split } = await createSplit(catalog, 'main');

    expect(split.partitions.map(({ groups }) => groups)).toEqual([48, 6, 6]);
    expect(outcomeOf(await auditSplit(catalog, 'main'))).toBe('clean');
  });

  it('keeps a split that cuts it from being frozen, and a fix from being called clean', async () => {
    const [catalog, path] = [await aCatalog(), table('id,split,case_id', ...numbered(20, () => 'k1'))];
    const { auditAfter } = await fix(catalog, path, { out: scratchPath() });
    await createSplit(catalog, 'main');

    expect(outcomeOf(auditAfter)).toBe('unresolved unused-key');
    await expect(freezeSplit(catalog, 'main')).rejects.toMatchObject({ code: 'SPLIT_UNRESOLVED' });
  });
});

describe('a key in the paths', () => {
  it.each([
    [['train/0417_ap.jpg', 'train/0533_ap.jpg', 'train/0533_pa.jpg', 'test/0417_pa.jpg'], '{identity}_{*}'],
    [['train/patient_01/ash.jpg', 'train/patient_02/elm.jpg', 'test/patient_01/fir.jpg'], 'patient_{identity}/{**}'],
    [['train/ill/P01/ash.jpg', 'train/well/P02/elm.jpg', 'test/ill/P01/fir.jpg'], 'P{identity}/{**}'],
    [['train/scan patient 1 left.jpg', 'test/scan patient 1 right.jpg'], '{*}patient {identity} {*}'],
  ])('leaves %j unresolved, with the pattern that finds the leak', async (paths, pattern) => {
    const folder = aFolder(await picturesAt(paths));
    const audit = await auditPath(await aCatalog(), folder);

    expect([outcomeOf(audit), audit.findings[0]!.summary]).toEqual([
      'unresolved unused-key',
      expect.stringContaining(`--pattern '${pattern}'`),
    ]);
    expect(await audited(folder, { patterns: [pattern] })).toBe('leaking');
  });

  it.each([
    [['train/2007_ash.jpg', 'train/2008_elm.jpg', 'test/2007_fir.jpg', 'test/2008_ivy.jpg']],
    [
      ['train', 'test'].flatMap((side) =>
        ['cat/1_cat', 'cat/2_cat', 'dog/1_dog', 'dog/2_dog'].map((name) => `${side}/${name}.jpg`),
      ),
    ],
  ])('is not seen in %j', async (paths) => {
    expect(await audited(aFolder(await picturesAt(paths)))).toBe('clean');
  });
});

describe('keys', () => {
  it.each([
    ['P-01', 'P01', 'unresolved'],
    ['p 1', 'P001', 'unresolved'],
    ['P10', 'P1', 'clean'],
    ['P1-10', 'P11-0', 'clean'],
  ])('%s and %s on different sides leave the audit %s', async (one, other, verdict) => {
    const audit = await auditPath(await aCatalog(), table('id,split,patient', `a,train,${one}`, `b,test,${other}`));
    expect(audit.verdict).toBe(verdict);
  });

  it('that a tool respelt on one side leave the audit unresolved until they are linked', async () => {
    const catalog = await aCatalog();
    const before = await auditPath(catalog, table('id,split,patient', 'a,train,7', 'b,test,7.0', 'c,test,8'));
    await link(catalog, [{ from: 'identity:7.0', to: 'identity:7' }], { by: 'me' });

    expect([before, await auditSplit(catalog, 'data')].map(outcomeOf)).toEqual(['unresolved lookalike-key', 'leaking']);
  });

  it('under two spellings are kept together by a split', async () => {
    const catalog = await aCatalog();
    await ingest(catalog, table('id,split,patient', ...numbered(40, (i) => (i < 20 ? `${i}` : `${i - 20}.0`))));
    await createSplit(catalog, 'main');

    expect(outcomeOf(await auditSplit(catalog, 'main'))).toBe('clean');
  });

  it('that one cell lists leave the audit unresolved', async () => {
    expect(await audited(table('id,split,patient', 'a,train,P1;P2', 'b,test,P2'))).toBe('unresolved lookalike-key');
  });

  it('that a spreadsheet has rounded are refused', async () => {
    await expect(audited(crossing('patient', '1.23457E+11'))).rejects.toThrow('line 2: patient is 1.23457E+11');
  });

  it.each([
    ['17', '17.0'],
    ['IMG1', 'IMG1.jpg'],
  ])('of parents find the ID %s as %s', async (id, parent) => {
    expect(await audited(table('id,split,parent_id', `${id},train,`, `b,test,${parent}`))).toBe('leaking');
  });

  it('under `original` are parents where they name other rows, and not where they are flags', async () => {
    expect(await audited(table('id,split,original', 'a,train,', 'b,test,a'))).toBe('leaking');
    expect(await audited(table('id,split,original', 'a,train,yes', 'b,test,yes'))).toBe('clean');
  });

  it('are the paths, where records have IDs and no files', async () => {
    const path = table('id,split,path', 'a,train,far/1.jpg', 'b,test,far/1.jpg');
    expect(await audited(path)).toBe('unresolved unused-key');
    expect(await audited(path, { map: { path: 'path', source: 'path' } })).toBe('leaking');
  });

  it.each(['-1', 'missing', '\\N', '#REF!'])('of %s join nothing', async (blank) => {
    expect(await audited(crossing('patient', blank))).toBe('unresolved missing-identity');
  });
});

describe('a table that lies in a dataset and is not given', () => {
  const PATHS = ['train/cat/ash.jpg', 'train/dog/elm.jpg', 'test/cat/fir.jpg'];
  const beside = async (files: Files, paths = PATHS) => aFolder({ ...(await picturesAt(paths)), ...files });

  it.each([
    ['names', { 'info.csv': 'file,patient\nash.jpg,P1\nelm.jpg,P2\nfir.jpg,P1' }],
    ['stems under a header of its own', { 'meta/info.tsv': 'Bild\tvideo\nash\tv1\nelm\tv2\nfir\tv1' }],
    ['a text file', { 'info.txt': 'image_id\tsubject\nash\tP1\nelm\tP2\nfir\tP1' }],
    [
      'one for each partition',
      { 'train/info.csv': 'file,patient\nash.jpg,P1\nelm.jpg,P2', 'test/info.csv': 'file,patient\nfir.jpg,P1' },
    ],
    ['parents by its own IDs', { 'info.csv': 'id,file,parent\n7,ash.jpg,\n8,elm.jpg,\n9,fir.jpg,7' }],
  ])('gives its keys: %s', async (_, files) => {
    expect(await audited(await beside(files))).toBe('leaking');
  });

  it('gives them to an annotated dataset too', async () => {
    const files = await aYoloDataset();
    const rows = Object.keys(files).flatMap((path) => (path.endsWith('.jpg') ? `${path},P1` : []));
    expect(await audited(aFolder({ ...files, 'people.csv': ['path,person_id', ...rows].join('\n') }))).toBe('leaking');
  });

  it('changes no ID or label, and reads no bad date or bare source', async () => {
    const csv =
      'id,file,label,date,source,patient\n1,ash.jpg,x,1/2/24,web,P1\n2,elm.jpg,y,,web,P2\n3,fir.jpg,z,,web,P3';
    const audit = await auditPath(await aCatalog(), await beside({ 'info.csv': csv }));

    expect([outcomeOf(audit), audit.labels.map(({ label }) => label)]).toEqual(['clean', ['cat', 'dog']]);
    expect(audit.coverage).toContainEqual({ field: 'identity', assets: 3, share: 1 });
  });

  it('tells equal names apart by its split column', async () => {
    const files = { 'info.csv': 'file,split,patient\na.jpg,train,P1\na.jpg,test,P1' };
    expect(await audited(await beside(files, ['train/a.jpg', 'test/a.jpg']))).toBe('leaking');
  });

  it('joins no strangers where two tables number their patients differently', async () => {
    const withSecond = (rows: string) =>
      beside({ 'a.csv': 'file,patient\nash.jpg,1\nelm.jpg,1\nfir.jpg,2', 'b.csv': `file,patient\n${rows}` });
    expect(await audited(await withSecond('ash.jpg,2\nelm.jpg,2\nfir.jpg,1'))).toBe('clean');
    expect(await audited(await withSecond('ash.jpg,2\nelm.jpg,3\nfir.jpg,3'))).toBe('unresolved unused-key');
  });

  it.each([
    ['a doubtful column', { 'info.csv': 'file,case\nash.jpg,c1\nfir.jpg,c1' }, 'unused-key'],
    ['other partitions', { 'info.csv': 'file,split\nash.jpg,test\nfir.jpg,train' }, 'unjoined-table'],
    ['a bad row', { 'info.csv': 'file,patient\nash.jpg,P1,x\nfir.jpg,P1' }, 'unjoined-table'],
    ['keys in JSON', { 'info.json': '[{"image": "ash.jpg", "patient_id": 1}]' }, 'unjoined-table'],
    ['keys in sidecars', { 'train/cat/ash.json': '{"patient_id": 1}' }, 'unjoined-table'],
    [
      'a training list that names a test picture',
      { 'train.txt': 'train/cat/ash.jpg\ntest/cat/fir.jpg' },
      'unjoined-table',
    ],
    ['a subject that may be a topic', { 'info.csv': 'file,subject\nash.jpg,cat\nfir.jpg,cat' }, 'unused-key'],
    ['an old workbook', { 'info.xls': 'x' }, 'unjoined-table'],
  ])('leaves the audit unresolved with %s', async (_, files, check) => {
    expect(await audited(await beside(files))).toBe(`unresolved ${check}`);
  });

  it('has no say on the partitions of a split that is made here', async () => {
    const folder = await beside({ 'info.csv': 'file,split\nash.jpg,test' }, ['train/ash.jpg', 'test/elm.jpg']);
    const result = await fix(await aCatalog(), folder, { out: scratchPath() });

    expect(outcomeOf(result.auditAfter)).toBe('clean');
    expect(result.export.warnings).toContainEqual(expect.stringContaining('The copy lacks info.csv'));
  });

  it('leaves it unresolved with an ambiguous name', async () => {
    const folder = await beside({ 'info.csv': 'file,patient\na.jpg,P1' }, ['train/a.jpg', 'test/a.jpg']);
    expect(await audited(folder)).toBe('unresolved unjoined-table');
  });

  it('has no bearing where it names other things or holds no key', async () => {
    const others = {
      'log.csv': 'epoch,loss\n1,0.5',
      'people.csv': 'patient,age\nP1,40',
      'empty.csv': '',
      'a.json': '{}',
    };
    expect(await audited(await beside({ ...others, 'labels.csv': 'file,label\nash.jpg,x' }))).toBe('clean');
  });
});

describe('a table whose pictures are not where it says', () => {
  const twice = async (...paths: string[]) =>
    Object.fromEntries(await Promise.all(paths.map(async (path) => [path, await aPicture(1)])));

  it('finds them by paths from the folder above it', async () => {
    const csv = 'path,split\npics/a.jpg,train\npics/b.jpg,test';
    const folder = aFolder({ ...(await twice('pics/a.jpg', 'pics/b.jpg')), 'splits/t.csv': csv });
    expect(await audited(join(folder, 'splits/t.csv'))).toBe('leaking');
  });

  it.each([
    ['t.csv', 'file,split\na.jpg,train\nb.jpg,test'],
    ['lists/t.csv', 'id,split\na,train\nb,test'],
  ])('is unresolved where files of the names in %s lie nearby', async (name, csv) => {
    const folder = aFolder({ ...(await twice('images/cat/a.jpg', 'images/cat/b.jpg')), [name]: csv });
    expect(await audited(join(folder, name))).toBe('unresolved unjoined-table');
  });

  it('finds a parent that it names as it names its files', async () => {
    const folder = aFolder(await picturesAt(['images/cat/ash.jpg', 'images/cat/elm.jpg']));
    const parent = join(folder, 'images/cat/ash.jpg');
    for (const name of [parent, 'cat/ash.jpg']) {
      const csv = aFile('t.csv', `path,split,parent\ncat/ash.jpg,train,\ncat/elm.jpg,test,${name}`);
      expect(await audited(folder, { table: csv })).toBe('leaking');
    }
  });

  it('compares the bytes of pictures inside Parquet, and is otherwise unresolved', async () => {
    const parquet = async (...seeds: number[]) => {
      const columnData = [
        { name: 'id', data: ['a', 'b'] },
        { name: 'split', data: ['train', 'test'] },
        { name: 'image', data: await Promise.all(seeds.map(aPicture)), type: 'BYTE_ARRAY' as const },
      ];
      return aFile('data.parquet', new Uint8Array(parquetWriteBuffer({ columnData })));
    };
    expect(await audited(await parquet(1, 1))).toBe('leaking unread');
    expect(await audited(await parquet(1, 2))).toBe('unresolved unread');
    const { auditAfter } = await fix(await aCatalog(), await parquet(1, 2), { out: scratchPath() });
    expect(outcomeOf(auditAfter)).toBe('unresolved unread');
  });
});

describe('a folder that is no partition', () => {
  it('leaves the audit unresolved with a copy of a training picture', async () => {
    const files = { ...(await picturesAt(['train/ash.jpg', 'val/elm.jpg'])), 'external/fir.jpg': await aPicture(1) };
    expect(await audited(aFolder(files))).toBe('unresolved unplaced');
  });

  it('leaves it unresolved with a mosaic of a test picture', async () => {
    const photos = [1, 2, 3, 4].map((seed) => aPhoto(seed));
    const files = {
      'train/ash.jpg': await aPicture(9),
      'test/elm.jpg': await asJpeg(photos[0]!),
      'extra/fir.jpg': await asJpeg(await aMosaic(photos)),
    };
    expect(await audited(aFolder(files))).toBe('unresolved unplaced');
  });
});

describe('a file that is no asset', () => {
  const withFile = async (path: string) =>
    aFolder({ ...(await picturesAt(['seg_train/cat/ash.jpg', 'seg_val/cat/elm.jpg'])), [path]: 'x' });

  it.each([
    'seg_train/cat/.a.jpg',
    'seg_train/cat/.old/a.jpg',
    'seg_train/cat/a.jpg_large',
    'seg_train/more.zip',
    'test.zip',
  ])('leaves the audit unresolved as %s, which may be trained or tested on', async (path) => {
    expect(await audited(await withFile(path))).toBe('unresolved unread');
  });

  it.each(['seg_train/cat/._ash.jpg', '.cache/a.jpg', 'train.zip'])('does not as %s', async (path) => {
    expect(await audited(await withFile(path))).toBe('clean');
  });

  it('is not a picture of a class named like a mask', async () => {
    const files = await picturesAt(['train/face/1.png', 'train/face_mask/1.png', 'test/face/1.png']);
    expect(await audited(aFolder({ ...files, 'test/face_mask/1.png': files['train/face_mask/1.png']! }))).toBe(
      'leaking',
    );
  });
});

describe('an export that is read back', () => {
  const mirrored = async () => ({
    'train/ash.jpg': await asJpeg(aPhoto(1)),
    'test/elm.jpg': await editing(aPhoto(1)).flop().jpeg().toBuffer(),
  });

  it('keeps the groups that only edges held together', async () => {
    const [catalog, out] = [await aCatalog(), scratchPath()];
    await ingest(catalog, aFolder(await mirrored()));
    await exportSplit(catalog, 'data', { format: 'manifest', out });

    expect(await audited(out, { claim: 'files' })).toBe('leaking');
  });

  it('keeps a rejection in the catalog that made it, and is judged afresh in any other', async () => {
    const [catalog, out, folder] = [await aCatalog(), scratchPath(), aFolder(await mirrored())];
    const { findings } = await auditPath(catalog, folder);
    const { id } = findings.find(({ check }) => check === 'copy')!.evidence.pairs![0]!.edge!;
    await review(catalog, [{ subject: id, verdict: 'reject' }], { reviewer: 'me' });
    await fix(catalog, folder, { out });

    expect(outcomeOf(await auditPath(catalog, out))).toBe('clean');
    expect(await audited(out)).toBe('leaking');
  });
});
