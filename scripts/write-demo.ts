// Writes a small made-up dataset with planted leaks: `tsx scripts/write-demo.ts DIR` gives DIR/demo and DIR/patients.csv.
import { mkdirSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import type { Sharp } from 'sharp';
import sharp from 'sharp';
import { aPhoto, asJpeg } from '../test/support/pictures.js';

const LABELS = ['benign', 'malignant'];
const PICTURES_PER_LABEL = { train: 24, val: 6, test: 6 };
const [WIDTH, HEIGHT] = [480, 360];

const BANNER = Buffer.from(
  `<svg width="${WIDTH}" height="${HEIGHT}"><rect y="300" width="${WIDTH}" height="40" fill="white" opacity="0.85"/></svg>`,
);

/** Each returns a training picture under a new name, as a careless export would. */
const PLANTED_COPIES: Record<string, (image: Sharp) => Sharp> = {
  'test/benign/resaved.png': (image) => image.png(),
  'test/benign/shrunk.jpg': (image) => image.resize(WIDTH / 2).jpeg({ quality: 60 }),
  'test/malignant/mirrored-crop.jpg': (image) =>
    image.extract({ left: 60, top: 40, width: 360, height: 270 }).flop().jpeg(),
  'val/malignant/bannered.jpg': (image) => image.composite([{ input: BANNER }]).jpeg(),
};

const dir = process.argv[2] ?? '.';
const rows = ['path,patient'];

function write(path: string, bytes: Buffer, patient: string): void {
  mkdirSync(dirname(join(dir, 'demo', path)), { recursive: true });
  writeFileSync(join(dir, 'demo', path), bytes);
  rows.push(`${path},${patient}`);
}

const training: Record<string, Buffer[]> = Object.fromEntries(LABELS.map((label) => [label, []]));
let count = 0;
for (const [partition, pictures] of Object.entries(PICTURES_PER_LABEL)) {
  for (const label of LABELS) {
    for (let i = 0; i < pictures; i++, count++) {
      const bytes = await asJpeg(aPhoto(count, WIDTH, HEIGHT));
      if (partition === 'train') training[label]!.push(bytes);
      write(`${partition}/${label}/${1000 + count}.jpg`, bytes, `P${100 + (count >> 1)}`);
    }
  }
}

write('test/benign/renamed.jpg', training.benign!.pop()!, 'P900');
for (const [i, [path, edit]] of Object.entries(PLANTED_COPIES).entries()) {
  const original = training[path.split('/')[1]!]![2 * i + 2]!;
  write(path, await edit(sharp(original)).toBuffer(), `P${901 + i}`);
}
// No pixel gives this one away: it is a new picture of a patient who is in training.
write('test/benign/second-visit.jpg', await asJpeg(aPhoto(count, WIDTH, HEIGHT)), 'P100');
writeFileSync(join(dir, 'patients.csv'), `${rows.join('\n')}\n`);
