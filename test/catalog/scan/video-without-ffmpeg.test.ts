import { describe, expect, it } from '@jest/globals';
import { aCli } from '../../support/cli.js';
import { aFolder, scratchPath } from '../../support/scratch.js';

describe('without ffmpeg', () => {
  const withoutTools = () => aCli(scratchPath(), { ...process.env, PATH: aFolder() });

  it('lists videos as unchecked, and does not call their split clean', async () => {
    const unseen = withoutTools();
    const { status, json } = await unseen('audit', aFolder({ 'train/a.mp4': 'one', 'test/b.mkv': 'two' }), '--json');
    expect([status, json.verdict]).toEqual([3, 'unresolved']);
    const reason = expect.stringContaining('ffmpeg is not on the PATH');
    expect((await unseen('scan', '--json')).json.unchecked).toEqual([
      { id: 'data/test/b.mkv', reason },
      { id: 'data/train/a.mp4', reason },
    ]);
  });

  it('still finds videos with the same bytes', async () => {
    const { json } = await withoutTools()('audit', aFolder({ 'train/a.mp4': 'one', 'test/b.mp4': 'one' }), '--json');
    expect(json.verdict).toBe('leaking');
  });
});
