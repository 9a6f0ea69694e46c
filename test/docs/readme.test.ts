import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, it } from '@jest/globals';
import { blocksOf, runInShell } from '../support/doc-examples.js';
import { aPhoto, asJpeg } from '../support/pictures.js';
import { aFolder } from '../support/scratch.js';

const ROOT = new URL('../../', import.meta.url);

describe('the README', () => {
  it('has commands that go from a leaking folder to a verified export', async () => {
    const files = {};
    for (let n = 0; n < 30; n++) {
      files[`data/${n < 24 ? 'train' : 'test'}/${n % 2 ? 'cat' : 'dog'}/${n}.jpg`] = await asJpeg(aPhoto(n, 96, 72));
    }
    const cwd = aFolder({ ...files, 'data/test/dog/again.jpg': files['data/train/dog/0.jpg'] });
    const printed = await runInShell(`${blocksOf('README.md', 'sh')[1]}unseen verify release --json`, cwd);
    expect(printed).toContain('Leaking: 1 of 7 test assets');
    expect(JSON.parse(printed.trim().split('\n').at(-1))).toMatchObject({ problems: [] });
    expect(['report.html', 'data-clean/train', 'release/val'].filter((path) => !existsSync(join(cwd, path)))).toEqual(
      [],
    );
  });

  it('and the docs link only to files that exist', () => {
    const docs = readdirSync(new URL('docs', ROOT), { recursive: true }).filter((name) => name.endsWith('.md'));
    const broken = ['README.md', 'CONTRIBUTING.md', ...docs.map((name) => `docs/${name}`)].flatMap((page) => {
      const links = readFileSync(new URL(page, ROOT), 'utf8').matchAll(/\]\((?!https?:|#)([^)#]+)/g);
      return Array.from(links, ([, link]) => link).filter((link) => !existsSync(new URL(link, new URL(page, ROOT))));
    });
    expect(broken).toEqual([]);
  });
});
