import { execFileSync } from 'node:child_process';
import { join } from 'node:path';
import { expect, it } from '@jest/globals';
import { chromium } from 'playwright-core';
import { auditPath, auditReport } from '../../src/index.js';
import { aCatalog } from '../support/catalogs.js';
import { aPhoto, asJpeg } from '../support/pictures.js';
import { aFolder, writeFiles } from '../support/scratch.js';

const HOSTILE = '<img src=x onerror=alert(1)>';

it('draws pictures and video frames in a browser, fits a phone, and fetches and runs nothing', async () => {
  const picture = await asJpeg(aPhoto(1));
  const still = join(aFolder({ 'still.jpg': await asJpeg(aPhoto(2)) }), 'still.jpg');
  const clip = execFileSync('ffmpeg', ['-v', 'error', '-loop', '1', '-i', still, '-t', '1', '-f', 'matroska', '-']);
  const folder = writeFiles(aFolder(), {
    'train/a.jpg': picture,
    [`test/${HOSTILE}.jpg`]: picture,
    'train/v.mkv': clip,
    'test/w.mkv': clip,
  });
  const catalog = await aCatalog();
  const report = await auditReport(catalog, await auditPath(catalog, folder));

  const browser = await chromium.launch({
    executablePath: execFileSync('which', ['chromium'], { encoding: 'utf8' }).trim(),
  });
  try {
    const page = await browser.newPage({ viewport: { width: 380, height: 800 } });
    const events: string[] = [];
    page.on('request', (request) => request.url().startsWith('data:') || events.push(request.url()));
    page.on('console', (message) => events.push(message.text()));
    await page.setContent(report);

    expect(await page.locator('.pair:visible').allInnerTexts()).toEqual(
      expect.arrayContaining([expect.stringContaining(HOSTILE), expect.stringContaining('w.mkv')]),
    );
    expect(await page.evaluate('document.documentElement.scrollWidth')).toBeLessThanOrEqual(380);
    expect(events).toEqual([]);
  } finally {
    await browser.close();
  }
});
