import { copyFileSync, mkdirSync, readdirSync, rmSync } from 'node:fs';
import { extname, join } from 'node:path';
import sharp from 'sharp';
import { seeded } from '../../../test/support/pictures.js';
import { type Canvas, type Draw, EDITS, mosaicOf, opened, rendered } from './edits.js';

/** A picture that was made from another, as paths within the dataset. */
export interface PlantedPair {
  original: string;
  copy: string;
  kind: string;
}

export interface CopiesOptions {
  copies: number;
  mosaics: number;
  seed: number;
  /** Copies are made from originals shrunk to this. */
  longestSide: number;
}

/** The pictures under the folders, as absolute paths. */
export function listPictures(folders: readonly string[]): string[] {
  return folders.flatMap((folder) =>
    (readdirSync(folder, { recursive: true }) as string[])
      .filter((name) => /\.(jpe?g|png)$/i.test(name))
      .sort()
      .map((name) => join(folder, name)),
  );
}

/** Makes a dataset at `out`: the photos in `train`, and edited copies and mosaics of some of them in `test`. */
export async function makeCopies(
  photos: readonly string[],
  out: string,
  options: CopiesOptions,
): Promise<PlantedPair[]> {
  const random = seeded(options.seed);
  const draw: Draw = (least, most) => least + random() * (most - least);
  rmSync(out, { recursive: true, force: true });
  for (const partition of ['train', 'test']) mkdirSync(join(out, partition), { recursive: true });

  const shuffled = photos.map((path) => ({ path, rank: random() })).sort((a, b) => a.rank - b.rank);
  const originals = shuffled.map(({ path }, i) => {
    // An audit needs something in each partition.
    const partition = options.copies + options.mosaics === 0 && i % 2 === 1 ? 'test' : 'train';
    const name = `${partition}/photo${i}${extname(path)}`;
    copyFileSync(path, join(out, name));
    return name;
  });
  const load = (name: string): Promise<Canvas> => {
    const image = sharp(join(out, name), { autoOrient: true });
    return rendered(
      image.resize(options.longestSide, options.longestSide, { fit: 'inside', withoutEnlargement: true }),
    );
  };
  const save = (picture: Canvas, name: string): Promise<unknown> => {
    const quality = Math.round(draw(75, 92));
    return opened(picture).jpeg({ quality }).toFile(join(out, name));
  };

  const pairs: PlantedPair[] = [];
  const kinds = Object.keys(EDITS);
  for (let i = 0; i < options.copies; i++) {
    const pair = {
      original: originals[i % originals.length]!,
      copy: `test/copy${i}.jpg`,
      kind: kinds[i % kinds.length]!,
    };
    await save(await EDITS[pair.kind]!(await load(pair.original), draw), pair.copy);
    pairs.push(pair);
  }
  for (let i = 0; i < options.mosaics; i++) {
    const parts = [0, 1, 2, 3].map((part) => originals.at(-1 - ((4 * i + part) % originals.length))!);
    const copy = `test/mosaic${i}.jpg`;
    await save(await mosaicOf(await Promise.all(parts.map(load)), draw), copy);
    pairs.push(...parts.map((original) => ({ original, copy, kind: 'mosaic' })));
  }
  return pairs;
}
