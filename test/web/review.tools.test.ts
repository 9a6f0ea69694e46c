import { describe, expect, it } from '@jest/globals';
import sharp from 'sharp';
import { review } from '../../src/catalog/grouping/review.js';
import { aClinic, addPendingCopies, addScene } from '../graphql/clinic.js';
import { aCli } from '../support/cli.js';
import { aScene, from } from '../support/footage.js';
import { aPhoto, asJpeg, editing } from '../support/pictures.js';
import { aFolder } from '../support/scratch.js';
import { aServedCatalog, aServer } from '../support/server.js';
import { aVideo } from '../support/videos.js';
import { expectText, open, paramOf, visit } from './browser.js';

/** Three pending copies, with scores 0.9, 0.9 and 0.899. The first is the one that crosses. */
async function aQueue() {
  const server = await aClinic();
  await addPendingCopies(server.catalog, [
    ['p2-1', 'p4-1'],
    ['p5-1', 'p6-1'],
  ]);
  const edges = async () => {
    const query = '{ edges { nodes { a { id } status review { reason } } } }';
    const { nodes } = (await server.ask(query)).edges;
    return Object.fromEntries(
      nodes.map(({ a, status, review }: any) => [a.id, [status, review?.reason].join(' ').trim()]),
    );
  };
  return { ...server, edges };
}

describe('review', () => {
  it('accepts, skips, rejects with a reason and undoes, all from the keyboard', async () => {
    const server = await aQueue();
    const page = await open(server, '/review');
    const pair = page.getByRole('region', { name: 'Pair under review' });
    await expectText(pair, /merges 2 groups into one of 6 assets.*leak between train and test/);
    expect(paramOf(page, 'item')).toBe(server.edge);

    await page.keyboard.press('a');
    await expectText(pair, 'p2-1');
    await page.keyboard.press('s');
    await expectText(pair, 'p5-1');
    await page.keyboard.press('n');
    await page.keyboard.type('a rare pair\n');
    await page.keyboard.press('r');
    await expectText(page, '1 to review');
    expect(await server.edges()).toEqual({ 'p1-1': 'CONFIRMED', 'p2-1': 'PENDING', 'p5-1': 'REJECTED a rare pair' });

    await page.keyboard.press('u');
    await expectText(pair, /Undo by/);
    await expectText(page, 'Undid the verdict on p5-1 and p6-1.');
    await page.keyboard.press('u');
    await expectText(page, '3 to review');
    expect(await server.edges()).toEqual({ 'p1-1': 'PENDING', 'p2-1': 'PENDING', 'p5-1': 'PENDING' });
  });

  it('tells the later of two reviewers, and keeps the verdict of the earlier', async () => {
    const server = await aQueue();
    const page = await open(server, '/review');
    await expectText(page.locator('.captions'), 'p3-1');
    await server.ask(
      'mutation ($id: ID!) { reviewsSubmit(reviews: [{ subject: $id, verdict: REJECT }]) { revision } }',
      { id: server.edge },
    );

    await page.keyboard.press('a');

    await expectText(page.getByRole('alert'), /rejected/i);
    await expectText(page, /Reject by/);
    expect((await server.edges())['p1-1']).toBe('REJECTED');
  });

  it('undoes past a verdict that someone has replaced, and leaves theirs standing', async () => {
    const server = await aQueue();
    const page = await open(server, '/review');
    const pair = page.getByRole('region', { name: 'Pair under review' });
    await expectText(pair, 'p1-1');
    await page.keyboard.press('a');
    await expectText(pair, 'p2-1');
    const subject = paramOf(page, 'item')!;
    await page.keyboard.press('a');
    await expectText(page, '1 to review');
    await review(server.catalog, [{ subject, verdict: 'accept', reason: 'theirs' }], { reviewer: 'another' });

    await page.keyboard.press('u');
    await expectText(page, 'Someone has decided p2-1 and p4-1 since');
    await page.keyboard.press('u');

    await expectText(page, 'Undid the verdict on p1-1 and p3-1.');
    expect(await server.edges()).toEqual({ 'p1-1': 'PENDING', 'p2-1': 'CONFIRMED theirs', 'p5-1': 'PENDING' });
  });

  it('decides a whole scene in one step, and decides it anew from its own page', async () => {
    const server = await aClinic();
    await addScene(server.catalog, 'wall', ['p2-0', 'p4-0', 'p7-0']);
    const together = async () => (await server.ask('{ why(a: "p2-0", b: "p7-0") { sameGroup } }')).why.sameGroup;
    const page = await open(server, '/review', { kind: 'SCENE' });
    await expectText(page, /merges 3 groups into one of 9 assets/);
    await page.keyboard.press('a');
    await expectText(page, 'Accepted a scene of 3 pictures.');
    expect(await together()).toBe(true);

    await visit(page, '/entity', { id: 'scene:wall' });
    await page.getByRole('main').getByRole('link', { name: 'Review' }).click();
    await expectText(page, /^Confirmed$/);
    await page.keyboard.press('r');

    await expectText(page, /^Rejected$/);
    expect(await together()).toBe(false);
  });

  it('decides a score band in one step, and no edge on its upper bound', async () => {
    const server = await aQueue();
    const page = await open(server, '/review', { tab: 'bands' });
    await page.getByRole('button', { name: /0\.85–0\.90/ }).click();
    await page.getByRole('button', { name: 'Reject all' }).click();
    await page.getByRole('button', { name: 'Reject 1' }).click();
    await expectText(page, 'Every edge in this band has a verdict');
    await page.getByRole('button', { name: /0\.90–0\.95/ }).click();
    await page.getByRole('button', { name: 'Accept all' }).click();
    await page.getByRole('button', { name: 'Accept 2' }).click();
    await expectText(page, /Accepted 2 edges/);

    expect(await server.edges()).toEqual({ 'p1-1': 'CONFIRMED', 'p2-1': 'CONFIRMED', 'p5-1': 'REJECTED' });
  });

  it('aligns a mirrored crop, so that its difference is dark, and has the next pair loaded', async () => {
    const files: Record<string, Buffer> = {};
    for (const seed of [1, 2]) {
      const photo = aPhoto(seed, 480, 360);
      files[`train/x/photo${seed}.jpg`] = await asJpeg(photo);
      const crop = editing(photo).extract({ left: 90, top: 20, width: 360, height: 270 });
      files[`test/x/crop${seed}.jpg`] = await crop.flop().jpeg().toBuffer();
    }
    const unseen = aCli();
    await unseen('audit', aFolder(files));
    await unseen('claim', 'wary', '--copies-need-review');
    const page = await open(await aServer(await aServedCatalog(unseen.catalog)), '/review', { claim: 'wary' });
    const brightnessOf = async (mode: string) => {
      const picture = await page.getByRole('img', { name: `A aligned on B: ${mode}` }).boundingBox();
      const { x, y, width, height } = picture!;
      const clip = { x: x + width / 2 - 80, y: y + height / 2 - 80, width: 160, height: 160 };
      return (await sharp(await page.screenshot({ clip })).stats()).channels[1]!.mean;
    };
    await page.getByRole('img', { name: 'Picture B' }).waitFor();

    await page.keyboard.press('2');
    expect(await brightnessOf('overlay')).toBeGreaterThan(80);
    await page.keyboard.press('3');
    const layer = page.getByRole('img', { name: 'A aligned on B: blink' }).locator('.layer');
    expect(await layer.evaluate((image: any) => image.getAnimations().length)).toBe(1);
    await page.keyboard.press('4');
    // At a gain of 4. Two unrelated pictures give over 150.
    expect(await brightnessOf('difference')).toBeLessThan(40);
    await page.waitForFunction(
      () =>
        new Set(performance.getEntries().flatMap(({ name }) => (name.includes('size=1024') ? name : []))).size === 4,
    );
  });

  it('shows the matching frames of a video and a stretch that was cut from it', async () => {
    const scene = aScene(1, { pan: true });
    const unseen = aCli();
    await unseen(
      'audit',
      aFolder({ 'train/x/whole.mp4': aVideo(scene, 8).bytes, 'test/x/cut.mp4': aVideo(from(3, scene), 4).bytes }),
    );
    const server = await aServer(await aServedCatalog(unseen.catalog));
    const [edge] = (await server.ask('{ edges { nodes { id } } }')).edges.nodes;
    const page = await open(server, '/review', { item: edge.id });
    const secondOf = async (file: string) => {
      const url = await page.locator(`.stage image[href*="${file}"]`).getAttribute('href');
      return Number(new URL(url!, server.url).searchParams.get('t'));
    };
    const first = await secondOf('cut.mp4');

    await page.keyboard.press('.');
    await page.getByRole('group', { name: 'Matching frames' }).locator('[aria-pressed=true]:nth-child(2)').waitFor();

    expect(await secondOf('cut.mp4')).toBeGreaterThan(first);
    expect((await secondOf('whole.mp4')) - (await secondOf('cut.mp4'))).toBeCloseTo(3, 0);
  });
});
