import { describe, expect, it } from '@jest/globals';
import { aCli } from '../support/cli.js';
import { aPhoto, asJpeg } from '../support/pictures.js';
import { aFolderOf } from '../support/scans.js';

describe('unseen scan', () => {
  it('says what it found and what it could not check, and then that nothing is new', async () => {
    const unseen = aCli();
    const files = { 'a.jpg': asJpeg(aPhoto(1)), 'b.jpg': asJpeg(aPhoto(1), 50), 'c.jpg': asJpeg(aPhoto(2, 400, 400)) };
    await unseen('ingest', await aFolderOf(files));

    expect((await unseen('scan', '--max-pixels', '100000')).stdout).toBe(
      'Scanned 3 assets and found 1 COPY edge.\n' +
        'Compared by their bytes only:\n  data/c.jpg: 400x400 is over the limit of 100,000 pixels\n',
    );
    expect((await unseen('scan', '--json')).json).toMatchObject({ scanned: 1, unchecked: [] });
    expect(await unseen('scan')).toMatchObject({ status: 0, stdout: 'Nothing new to scan.\n' });
  });
});
