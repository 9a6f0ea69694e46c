import { mkdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import sharp from 'sharp';
import { aPhoto, asJpeg } from './pictures.js';

const [WIDTH, HEIGHT] = [200, 150];
const CATEGORIES = ['disc', 'ring'].map((name, i) => ({ id: i + 1, name }));

/**
 * Writes a COCO dataset of generated pictures, `dir/study`, and a table of its patients, two pictures each.
 * Its test set has two leaks: `twin.jpg` is the bytes of `train/0.jpg`, and `resaved.jpg` a copy of `train/2.jpg`.
 */
export async function writeStudy(dir: string, trainingPictures = 12) {
  const photos = await Promise.all(
    Array.from({ length: trainingPictures + 2 }, (_, seed) => asJpeg(aPhoto(seed, WIDTH, HEIGHT), 70)),
  );
  const numbered = photos.map((bytes, i): [string, Buffer] => [`${i}.jpg`, bytes]);
  const partitions: Record<string, [string, Buffer][]> = {
    train: numbered.slice(0, trainingPictures),
    test: [
      ...numbered.slice(trainingPictures),
      ['twin.jpg', photos[0]!],
      ['resaved.jpg', await sharp(photos[2]).jpeg({ quality: 50 }).toBuffer()],
    ],
  };
  const [root, table] = [join(dir, 'study'), join(dir, 'patients.csv')];
  const rows: string[] = [];
  for (const [partition, files] of Object.entries(partitions)) {
    mkdirSync(join(root, partition), { recursive: true });
    for (const [name, bytes] of files) {
      writeFileSync(join(root, partition, name), bytes);
      rows.push(`${partition}/${name},P${rows.length >> 1}`);
    }
    const images = files.map(([name], id) => ({ id, file_name: name, width: WIDTH, height: HEIGHT }));
    const annotations = images.map(({ id }) => ({
      id,
      image_id: id,
      category_id: 1 + (id % 2),
      bbox: [id, 9, 40, 30],
    }));
    const coco = JSON.stringify({ images, annotations, categories: CATEGORIES });
    writeFileSync(join(root, partition, '_annotations.coco.json'), coco);
  }
  writeFileSync(table, `path,patient\n${rows.join('\n')}\n`);
  return { root, table, assets: rows.length };
}
