import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, it } from '@jest/globals';
import {
  auditPath,
  auditReport,
  createSplit,
  datasetCard,
  defineClaim,
  exportPublic,
  freezeSplit,
  ingest,
  publicAudit,
  recordUse,
  renderCard,
  setLabelGuide,
} from '../../src/index.js';
import { sha256 } from '../../src/model/digest.js';
import { groupId } from '../../src/model/group.js';
import { auditOf, many } from '../support/audit-subject.js';
import { aCatalog } from '../support/catalogs.js';
import { aPhoto, asJpeg, editing } from '../support/pictures.js';
import { aFile, aFolder, scratchPath } from '../support/scratch.js';

const photo = aPhoto(1);
const original = await asJpeg(photo);
const crop = await editing(photo).extract({ left: 40, top: 30, width: 240, height: 180 }).jpeg().toBuffer();

describe('the report', () => {
  it('shows a leaked pair with its alignment, and keeps names as text', async () => {
    const catalog = await aCatalog();
    const folder = aFolder({ 'train/<b>x/a.jpg': original, 'test/<b>x/"><script>.jpg': crop });

    const page = await auditReport(catalog, await auditPath(catalog, folder));

    expect(page).toContain('1 of 1 test asset (100%) has a copy or a relative in train');
    expect(page.match(/data:image\/webp/g)).toHaveLength(2);
    expect(page).toMatch(/<rect class="outline"[^>]*matrix\(/);
    expect(page).toContain('unseen why');
    expect(page).not.toMatch(/<script|<b>x|(src|href)="(?!data:|#)/);
  });

  it('stays small with 100,000 leaks', async () => {
    const keyed = (i: number) => ({ links: [`identity:${i >> 3}`], labels: [`class ${i % 500}`] });
    const audit = auditOf({ rows: [...many('train', 12_500, (i) => keyed(i * 8)), ...many('test', 100_000, keyed)] });

    expect(audit.leaked).toHaveLength(100_000);
    expect((await auditReport(await aCatalog(), { ...audit, revision: 0 })).length).toBeLessThan(100_000);
  });
});

describe('the public export and report', () => {
  it('hold no path, name, key, label, attribute, checksum or picture', async () => {
    const catalog = await aCatalog();
    const folder = aFolder(
      { 'zq/zq1.jpg': original, 'zq/zq2.jpg': crop, 'zq/zq3.jpg': 'damaged', 'zq-notes.txt': '' },
      'zq-data',
    );
    const rows = [1, 2, 3].map(
      (i) =>
        `zq/zq${i}.jpg,${i === 1 ? 'train' : 'zq-site'},zq-P,zq-r,${i},zq-c${i},zq-k,zq-v,zq-case,zq-l,203${i}-01-01`,
    );
    const table = aFile(
      'zq.csv',
      ['path,split,identity,recording,frame,label,entity:zqkind,zq_town,zq_case_id,license,captured_at', ...rows].join(
        '\n',
      ),
    );
    await ingest(catalog, folder, { table });
    await defineClaim(catalog, { name: 'zq-claim', add: ['zqkind'], description: 'zq' });
    await recordUse(catalog, 'zq-data', { action: 'fit', what: 'zq-model', partitions: ['zq-site'], run: 'zq-run' });
    const options = { claim: 'zq-claim', require: ['zq_town', 'consent'] };
    const full = await auditPath(catalog, folder, options);

    const { out } = await exportPublic(catalog, 'zq-data', { ...options, out: scratchPath() });
    const files = readdirSync(out).map((name) => readFileSync(join(out, name), 'utf8'));
    const report = await auditReport(catalog, await publicAudit(catalog, full));

    const traces = new RegExp(
      ['zq', 'data:image', '203\\d-', sha256(original), groupId('zq-data/zq/zq1.jpg'), out, catalog.dir].join('|'),
      'i',
    );
    expect(await auditReport(catalog, full)).toMatch(traces);
    expect([...files, report].join()).not.toMatch(traces);
    const lines = files[0]!
      .trim()
      .split('\n')
      .map((line) => JSON.parse(line));
    expect(new Set(lines.map(({ group }) => group)).size).toBe(1);
    expect(JSON.parse(files[1]!)).toMatchObject({
      verdict: 'leaking',
      partitions: { train: 1, 'partition 2': 2 },
      leaked: lines.filter(({ partition }) => partition !== 'train').map(({ id, partition }) => ({ id, partition })),
    });
  });

  it('key IDs alike within a catalog, and differently in another', async () => {
    const table = aFile('data.csv', 'id,split,identity\na,train,P\nb,test,P');
    const [one, another] = [await aCatalog(), await aCatalog()];
    const ids: string[] = [];
    for (const catalog of [one, one, another])
      ids.push((await publicAudit(catalog, await auditPath(catalog, table))).leaked[0]!.id);

    expect(ids.map((id) => id === ids[0])).toEqual([true, true, false]);
  });
});

describe('the dataset card', () => {
  it('states the frozen split, with class weights from training alone', async () => {
    const catalog = await aCatalog();
    const labels = ['cat', 'cat', 'cat', 'a|<b>', 'a|<b>', 'a|<b>'];
    await ingest(
      catalog,
      aFile(
        'data.csv',
        ['id,label,license', ...labels.map((label, i) => `${i},"[""${label}""]",${i ? 'MIT' : ''}`)].join('\n'),
      ),
    );
    const pins = labels.map((_, i) => ({ id: `${i}`, partition: i < 4 ? 'train' : 'test' }));
    await createSplit(catalog, 'v', { ratios: { train: 67, test: 33 }, pins, seed: 7 });
    await setLabelGuide(catalog, 'guide', {
      classes: [{ name: 'cat', definition: 'A cat.' }],
      rules: ['# Kittens are cats.'],
    });
    await freezeSplit(catalog, 'v', { labelGuide: 'guide' });
    await setLabelGuide(catalog, 'guide', {
      classes: [{ name: 'cat', definition: 'A cat.' }],
      rules: ['A later rule.'],
    });

    const card = await datasetCard(catalog, 'v', { task: 'Find cats.' });
    const text = renderCard(card);

    expect(text.match(/(?<=^## ).*/gm)).toEqual([
      'Task',
      'Claim',
      'Method',
      'Thresholds',
      'Counts',
      'Label guide',
      'Reviews',
      'Augmentation policy',
      'Class weights',
      'Licences and consent',
      'What is public',
      'Limitations',
      'Checksum',
    ]);
    for (const fact of [
      'Find cats.',
      'seed 7',
      '| cat | 0.6667 |',
      '| a\\|\\<b\\> | 2 |',
      '| unknown | 1 |',
      '- \\# Kittens',
      card.frozen!.checksum,
    ]) {
      expect(text).toContain(fact);
    }
  });
});
