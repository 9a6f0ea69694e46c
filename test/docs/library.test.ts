import { execFile } from 'node:child_process';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { promisify } from 'node:util';
import { describe, expect, it } from '@jest/globals';
import * as library from '../../src/index.js';
import { blocksOf } from '../support/doc-examples.js';
import { aFolder } from '../support/scratch.js';

describe('docs/library.md', () => {
  it('has an example that goes from a leaking table to a frozen export', async () => {
    const rows = [...Array(20).keys()].map((n) => `scan-${n + 1},p${n >> 1},${n === 1 ? 'test' : 'train'}`);
    const entry = new URL('../../dist/index.js', import.meta.url);
    const cwd = aFolder({
      'scans.csv': ['id,patient,split', ...rows].join('\n'),
      'example.mjs': blocksOf('docs/library.md', 'js')[0].replace("'unseen'", `'${entry}'`),
    });
    const { stdout } = await promisify(execFile)(process.execPath, ['example.mjs'], { cwd });
    expect(stdout).toContain("leaking [ { id: 'scan-2', partition: 'test' } ]");
    const expected = stdout.trim().split('\n').at(-1);
    expect(JSON.parse(readFileSync(join(cwd, 'release/manifest.header.json'), 'utf8')).checksum).toBe(expected);
  });

  it('names only functions that the package exports', () => {
    const table = readFileSync(new URL('../../docs/library.md', import.meta.url), 'utf8')
      .match(/^\| \[.*$/gm)
      .join('');
    const names = Array.from(table.matchAll(/`(\w+)`/g), ([, name]) => name);
    expect(names.filter((name) => !(name in library))).toEqual(['startServer']);
  });
});
