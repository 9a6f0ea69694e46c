import { mkdirSync, readdirSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, it } from '@jest/globals';
import { runCommand } from '../../../scripts/faults/run-command.js';
import { createSplit, exportSplit, ingest } from '../../../src/index.js';
import { aCatalog } from '../../support/catalogs.js';
import { writeStudy } from '../../support/made-up-study.js';
import { aFolder, scratchPath } from '../../support/scratch.js';

describe('an export that was killed', () => {
  it('can be run again into a new or an empty folder, which removes what it left', async () => {
    const catalog = await aCatalog();
    await ingest(catalog, (await writeStudy(scratchPath())).root);
    await createSplit(catalog, 'v1');
    const exportTo = (out: string) => ['export', 'v1', '--format', 'coco', '--out', out, '--catalog', catalog.dir];
    const hiddenIn = (dir: string) =>
      readdirSync(dir, { recursive: true, encoding: 'utf8' }).filter((path) => path.includes('.unseen-partial'));
    const { writes } = await runCommand(exportTo(scratchPath()), process.env);

    for (const isMade of [false, true]) {
      const parent = aFolder();
      const out = join(parent, 'out');
      if (isMade) mkdirSync(out);
      await runCommand(exportTo(out), process.env, {
        atWrite: writes - 15,
        strike: (command) => command.kill('SIGKILL'),
      });
      expect(hiddenIn(parent)).not.toEqual([]);

      await exportSplit(catalog, 'v1', { format: 'coco', out });

      expect(hiddenIn(parent)).toEqual([]);
      expect(readdirSync(out)).toContain('manifest.jsonl');
    }
  });
});
