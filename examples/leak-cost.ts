// What does a leak cost? This replaces a growing share of a test set with copies of training pictures, then audits
// each dataset and scores a model on it. Run it with `npm run example:leak-cost`.
import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import sharp from 'sharp';
import { auditPath, openCatalog, score } from 'unseen';

const LEAKED_PERCENTS = [0, 5, 10, 20, 30, 50];
const [TRAINING_PICTURES, TEST_PICTURES] = [60, 100];
const CLASSES = ['red', 'green', 'blue'];
const SIDE = 16;
/** How much a class's own colour stands out of the noise: enough to learn from, but not to be sure of. */
const TINT = 14;

interface Picture {
  label: string;
  pixels: Uint8Array;
}

let seed = 1;
function random(): number {
  seed = (seed * 48_271) % 2_147_483_647;
  return seed / 2_147_483_647;
}

function aPicture(index: number): Picture {
  const channel = index % CLASSES.length;
  const pixels = Uint8Array.from(
    { length: SIDE * SIDE * 3 },
    (_, i) => 200 * random() + (i % 3 === channel ? TINT : 0),
  );
  return { label: CLASSES[channel]!, pixels };
}

const training = Array.from({ length: TRAINING_PICTURES }, (_, i) => aPicture(i));
const unseen = Array.from({ length: TEST_PICTURES }, (_, i) => aPicture(i));

/** The label of the nearest training picture. Like a large network, this model remembers what it was trained on. */
function predict({ pixels }: Picture): string {
  const distances = training.map((other) => other.pixels.reduce((sum, value, i) => sum + (value - pixels[i]!) ** 2, 0));
  return training[distances.indexOf(Math.min(...distances))]!.label;
}

async function save(path: string, { pixels }: Picture, compressionLevel: number): Promise<void> {
  const raw = { width: SIDE, height: SIDE, channels: 3 } as const;
  mkdirSync(dirname(path), { recursive: true });
  writeFileSync(path, await sharp(pixels, { raw }).png({ compressionLevel }).toBuffer());
}

const dir = mkdtempSync(join(tmpdir(), 'unseen-example-'));
const data = join(dir, 'data');
const catalog = await openCatalog({ dir: join(dir, 'catalog'), services: null });
try {
  await Promise.all(training.map((picture, i) => save(join(data, `train/${picture.label}/${i}.png`), picture, 9)));
  console.log('planted  found  reported accuracy  clean accuracy (95% interval)');
  for (const percent of LEAKED_PERCENTS) {
    // The copies are saved anew under other names, so neither their names nor their bytes give them away.
    const test = unseen.map((picture, i) => (i < (TEST_PICTURES * percent) / 100 ? training[i]! : picture));
    const paths = test.map(({ label }, i) => `test/${label}/${1_000 + i}.png`);
    await Promise.all(test.map((picture, i) => save(join(data, paths[i]!), picture, 0)));

    const audit = await auditPath(catalog, data);
    const predictions = test.map((picture, i) => ({ id: paths[i]!, prediction: predict(picture) }));
    const { all, clean } = await score(catalog, 'data', predictions);

    const found = (100 * audit.leaked.length) / TEST_PICTURES;
    const { value, interval } = clean.metrics.accuracy!;
    const shares = `${percent}%`.padStart(7) + `${found}%`.padStart(7);
    const range = interval!.map((end) => end.toFixed(2)).join(' to ');
    console.log(`${shares}  ${all.metrics.accuracy!.value.toFixed(3).padStart(17)}  ${value.toFixed(3)} (${range})`);
  }
} finally {
  await catalog.close();
  rmSync(dir, { recursive: true, force: true });
}
