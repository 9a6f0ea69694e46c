import { hashFiles } from '../../../src/catalog/ingest/hash-files.js';
import { inferLineage } from '../../../src/catalog/ingest/infer-lineage.js';
import { DigestCache } from '../../../src/stores/digest-cache.js';
import { delivered, linksOf } from '../../support/deliveries.js';
import { aPhoto, editing } from '../../support/pictures.js';
import { aFolder, scratchPath } from '../../support/scratch.js';

/** A small photograph, to edit or encode. */
export const photo = (seed: number) => editing(aPhoto(seed, 96, 72));

/** One frame of a slow pan over a photograph. */
export const frame = (seed: number, index: number) =>
  editing(aPhoto(seed, 160, 72)).extract({ left: index, top: 0, width: 96, height: 72 });

export const times = (count: number, entries: (index: number) => object) =>
  Object.assign({}, ...Array.from({ length: count }, (_, index) => entries(index)));

/** A folder of files, given as text, as bytes, or as pictures to save in the format of their names. */
export async function aPictureFolder(files: Record<string, any>) {
  const encode = async ([path, file]: [string, any]) => [
    path,
    (await file.toFormat?.(path.split('.').at(-1)).toBuffer()) ?? file,
  ];
  return aFolder(Object.fromEntries(await Promise.all(Object.entries(files).map(encode))));
}

/** What is inferred of some files: each one's row, and its links in words where it has any. */
export async function inferred(files: Record<string, any>, options = {}) {
  const catalogDir = scratchPath();
  const delivery = await delivered(await aPictureFolder(files), options);
  const { rows, root, notes } = delivery;
  await hashFiles(rows, { root, notes, cache: new DigestCache(catalogDir, 'data') }, {});
  await inferLineage(rows, { ...delivery, rows: [] }, { ...options, catalogDir, collection: 'data' });
  const links = Object.fromEntries(
    rows.filter((row) => row.links).map((row) => [row.facts.path!, linksOf(row).join(' ')]),
  );
  const bound = Object.keys(links).filter((path) => !links[path]!.endsWith('?'));
  return {
    rows: Object.fromEntries(rows.map((row) => [row.facts.path!, row])),
    links,
    bound,
    warnings: notes.warnings,
  };
}
