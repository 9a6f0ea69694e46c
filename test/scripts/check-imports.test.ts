import { spawnSync } from 'node:child_process';
import { describe, expect, it } from '@jest/globals';
import { aFolder } from '../support/scratch.js';

function check(files: Record<string, string>) {
  const argv = ['--import', 'tsx', 'scripts/check-imports.ts', aFolder(files)];
  const { status, stderr } = spawnSync(process.execPath, argv, { encoding: 'utf8' });
  return { status, violations: stderr.split('\n').filter(Boolean) };
}

describe('The import check', () => {
  it('passes imports that point down', () => {
    const files = {
      'cli/main.ts': "import '../catalog/use.js';",
      'catalog/use.ts': "import 'node:fs'; export * from '../grouping/sets.js'; // import '../cli/main.js';",
      'grouping/sets.ts': "import type { A } from '../model/a.js';",
      'model/a.ts': "import 'node:crypto';",
    };
    expect(check(files)).toEqual({ status: 0, violations: [] });
  });

  it('fails on each kind of violation, however the import is written', () => {
    const files = {
      'catalog/a.ts': "export { b } from './b.js';",
      'catalog/b.ts': "import type { A } from './a.js';",
      'cli/main.ts': "import '../stores/store.js';",
      'extras/stray.ts': '',
      'grouping/sets.ts': "await import('../stores/store.js'); import 'node:fs';",
      'stores/store.ts': "type A = import('../catalog/a.js').A;",
    };
    expect(check(files)).toEqual({
      status: 1,
      violations: [
        'cli/main.ts imports stores/store.ts: a door reaches adapters through catalog.',
        'extras/stray.ts is in no layer.',
        'grouping/sets.ts imports stores/store.ts, which is not below it.',
        'grouping/sets.ts imports node:fs, but its folder is pure.',
        'stores/store.ts imports catalog/a.ts, which is not below it.',
        'Cycle: catalog/a.ts -> catalog/b.ts -> catalog/a.ts',
      ],
    });
  });
});
