import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, it } from '@jest/globals';
import { aCli } from '../support/cli.js';
import { anImageFolder, aPicture, aYoloDataset, type Files } from '../support/datasets.js';
import { blocksOf, runInShell } from '../support/doc-examples.js';
import { opened } from '../support/reading.js';
import { aFile, aFolder, scratchPath } from '../support/scratch.js';

/** Frames of some videos, each dealt to all three partitions, as Roboflow does. */
async function framesOf(videos: string[]) {
  const files: Files = { 'data.yaml': 'train: train/images\nval: valid/images\ntest: test/images\nnames: [cone]' };
  let seed = 0;
  for (const video of videos) {
    for (const [frame, folder] of ['train', 'train', 'valid', 'test'].entries()) {
      const stem = `${video}_mp4-${frame}_jpg.rf.${String(++seed).padStart(32, 'a')}`;
      files[`${folder}/images/${stem}.jpg`] = await aPicture(seed);
      files[`${folder}/labels/${stem}.txt`] = `0 0.5 0.5 0.${seed} 0.1`;
    }
  }
  return files;
}

describe('unseen fix', () => {
  it('drops training copies and damaged files, shows the counts, and writes a folder that audits clean', async () => {
    const files = await anImageFolder();
    const root = aFolder({ ...files, 'train/cat/again.jpg': files['test/cat/kapok.jpg']!, 'train/dog/broken.jpg': '' });
    const [unseen, out] = [aCli(), scratchPath()];
    const { status, stdout } = await unseen('fix', root, '--out', out);
    expect([status, opened(out).files]).toEqual([0, Object.keys(files).sort()]);
    expect(stdout).toMatch(/Before: Leaking.*cat +5 -> 4 .*After: Clean/s);
    expect((await aCli()('audit', out)).status).toBe(0);
  });

  it('says why frames cannot be repaired, and its command gives a clean copy with every label file', async () => {
    const files = await framesOf(['quay', 'barn', 'lane', 'pond']);
    const [unseen, out] = [aCli(), scratchPath()];
    const refusal = await unseen('fix', aFolder(files), '--out', out);
    expect([refusal.status, existsSync(out)]).toEqual([2, false]);
    expect(refusal.stderr).toMatch(/4 recordings are on both sides.*would leave/s);

    expect((await unseen(.../unseen (fix .*)/.exec(refusal.stderr)![1]!.split(' '))).status).toBe(0);
    const { files: written, text } = opened(out);
    const labels = Object.keys(files).filter((path) => path.endsWith('.txt'));
    expect(
      written
        .filter((path) => path.endsWith('.txt'))
        .map(text)
        .sort(),
    ).toEqual(labels.map((path) => files[path]).sort());
    expect((await unseen('audit', out)).status).toBe(0);
  });

  it('suggests no command that would fail too', async () => {
    const { status, stderr } = await aCli()('fix', aFolder(await framesOf(['quay'])), '--out', scratchPath());
    expect([status, stderr]).toEqual([2, expect.stringContaining('Nor can a fresh split be made')]);
    expect(stderr).not.toContain('--resplit');
  });

  it('keeps the training set of a table when asked to', async () => {
    const rows = ['a,train,1', 'b,train,2', 'c,test,2', 'd,test,3', 'e,test,4'];
    const out = scratchPath();
    const { json } = await aCli()(
      'fix',
      aFile('t.csv', ['id,split,patient', ...rows].join('\n')),
      '--out',
      out,
      '--keep',
      'train',
      '--json',
    );
    expect(json).toMatchObject({
      auditBefore: { verdict: 'leaking' },
      auditAfter: { verdict: 'clean' },
      export: { format: 'csv' },
    });
    expect(opened(out).text('assets.csv')).toMatch(/^b,,,train,/m);
    expect(opened(out).text('assets.csv')).not.toMatch(/^c,,,test,/m);
  });

  it('runs the examples of its page', async () => {
    const pets = aFolder(await aYoloDataset(), 'pets');
    const stdout = await runInShell(blocksOf('docs/export.md', 'sh').slice(0, 2).join(''), join(pets, '..'));
    expect(stdout).toMatch(/After: Clean.*as coco.*Verified/s);
  });
});
