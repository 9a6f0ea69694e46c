import { aPhoto, asJpeg } from './pictures.js';

export type Files = Record<string, string | Uint8Array>;

export const [WIDTH, HEIGHT] = [80, 60];

/** A small picture unlike that of any other seed. */
export function aPicture(seed: number) {
  return asJpeg(aPhoto(seed, WIDTH, HEIGHT));
}

/** A different picture at each path. */
export async function picturesAt(paths: string[], firstSeed = 1): Promise<Files> {
  return Object.fromEntries(await Promise.all(paths.map(async (path, i) => [path, await aPicture(firstSeed + i)])));
}

/** Names with no counter in them, from which no lineage can be inferred. */
export const NAMES = 'ash birch cedar dogwood elm fir ginkgo hazel ivy juniper kapok larch'.split(' ');

const partitionAt = (i: number) => (i < 8 ? 'train' : i < 10 ? 'val' : 'test');

/** Picture `i` has one cat at x = 8 + i, y = 6, 20 by 30; every second one has a dog too. */
function objectsAt(i: number) {
  const cat = { label: 'cat', classNo: 0, box: [8 + i, 6, 20, 30] as const };
  return i % 2 === 0 ? [cat] : [cat, { label: 'dog', classNo: 1, box: [40, 30, 16, 12] as const }];
}

export async function aYoloDataset(): Promise<Files> {
  const files = await picturesAt(NAMES.map((name, i) => `${partitionAt(i)}/images/${name}.jpg`));
  for (const [i, name] of NAMES.entries()) {
    files[`${partitionAt(i)}/labels/${name}.txt`] = objectsAt(i)
      .map(({ classNo, box: [x, y, w, h] }) =>
        [classNo, (x + w / 2) / WIDTH, (y + h / 2) / HEIGHT, w / WIDTH, h / HEIGHT].join(' '),
      )
      .join('\r\n');
  }
  return {
    ...files,
    'data.yaml': 'train: ../train/images\nval: ../val/images\ntest: ../test/images\nnames: [cat, dog]\n',
  };
}

/** Each file numbers its pictures and annotations from 1. */
export async function aCocoDataset(): Promise<Files> {
  const files = await picturesAt(NAMES.map((name, i) => `${partitionAt(i)}2017/${name}.jpg`));
  for (const partition of ['train', 'val', 'test']) {
    const members = [...NAMES.keys()].filter((i) => partitionAt(i) === partition);
    files[`annotations/instances_${partition}2017.json`] = JSON.stringify({
      info: { description: 'pets' },
      licenses: [{ id: 3, name: 'CC0' }],
      images: members.map((i, at) => ({
        id: at + 1,
        file_name: `${NAMES[i]}.jpg`,
        width: WIDTH,
        height: HEIGHT,
        license: 3,
      })),
      annotations: members
        .flatMap((i, at) =>
          objectsAt(i).map(({ classNo, box }) => ({
            image_id: at + 1,
            category_id: classNo + 17,
            bbox: box,
            area: box[2] * box[3],
            iscrowd: 0,
          })),
        )
        .map((annotation, at) => ({ id: at + 1, ...annotation })),
      categories: [
        { id: 17, name: 'cat', supercategory: 'pet' },
        { id: 18, name: 'dog', supercategory: 'pet' },
      ],
    });
  }
  return files;
}

export function aVocFile(
  filename: string,
  objects: { label: string; box: readonly [number, number, number, number] }[],
) {
  const tags = objects.map(
    ({ label, box: [x, y, w, h] }) =>
      `\t<object><name>${label}</name><difficult>0</difficult><bndbox><xmin>${x + 1}</xmin><ymin>${y + 1}</ymin><xmax>${x + w}</xmax><ymax>${y + h}</ymax></bndbox></object>\n`,
  );
  return `<annotation>\n\t<filename>${filename}</filename>\n\t<size><width>${WIDTH}</width><height>${HEIGHT}</height></size>\n${tags.join('')}</annotation>`;
}

export async function aVocDataset(): Promise<Files> {
  const files = await picturesAt(NAMES.map((name) => `JPEGImages/${name}.jpg`));
  for (const [i, name] of NAMES.entries()) files[`Annotations/${name}.xml`] = aVocFile(`${name}.jpg`, objectsAt(i));
  for (const list of ['train', 'val', 'trainval', 'test']) {
    files[`ImageSets/Main/${list}.txt`] = NAMES.filter((_, i) => list.includes(partitionAt(i))).join('\n');
  }
  return files;
}

export async function aHuggingFaceDataset(): Promise<Files> {
  const files = await picturesAt(NAMES.map((name, i) => `${partitionAt(i)}/${name}.jpg`));
  for (const [i, name] of NAMES.entries()) {
    const objects = { bbox: objectsAt(i).map(({ box }) => box), category: objectsAt(i).map(({ label }) => label) };
    const path = `${partitionAt(i)}/metadata.jsonl`;
    files[path] =
      `${files[path] ?? ''}${JSON.stringify({ file_name: `${name}.jpg`, objects, caption: `by the ${name}` })}\n`;
  }
  return files;
}

export function anImageFolder() {
  return picturesAt(NAMES.map((name, i) => `${partitionAt(i)}/${i % 2 === 0 ? 'cat' : 'dog'}/${name}.jpg`));
}

/** The same twelve pictures and eighteen objects in each format that holds boxes. */
export const DETECTION_DATASETS = {
  yolo: aYoloDataset,
  coco: aCocoDataset,
  voc: aVocDataset,
  huggingface: aHuggingFaceDataset,
};
