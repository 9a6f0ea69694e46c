import { readFileSync, statSync } from 'node:fs';
import { basename, dirname, join } from 'node:path';
import { UserError } from '../../model/errors.js';
import { extensionOf, nameOf, withoutExtension } from '../../model/file-names.js';
import { listOf } from '../../model/phrases.js';
import { listingOf } from '../annotations/listed-partitions.js';
import type { DatasetSource } from '../dataset-format.js';
import { foldName } from '../folder/file-finder.js';
import type { FolderListing } from '../folder/walk.js';
import { startOf } from '../sniff.js';

const LARGEST_CONFIG_BYTES = 4 << 20;
const SAMPLED_LABEL_FILES = 20;
const LABEL_ROW = /^\W*\d+(\.0*)?([ \t]+-?[\d.]+(e[+-]?\d+)?){4}/i;
const PICTURE_FOLDER = /^(.*\/|)(?:jpeg)?images\//;

/** The dataset's `data.yaml` or Darknet `obj.data`; in cross-validation, one for each fold. */
export function findConfigs(source: DatasetSource): string[] {
  if (!source.isFolder) return [basename(source.path)].filter((name) => isConfig(dirname(source.path), name));
  const all = source.list().others.filter((path) => isConfig(source.path, path));
  const depthOf = (path: string): number => path.split('/').length;
  const least = Math.min(...all.map(depthOf));
  const topmost = all.filter((path) => depthOf(path) === least);
  const usual = topmost.filter((path) => /^data(set)?\.ya?ml$/i.test(nameOf(path)));
  const configs = usual.length > 0 ? usual : topmost;
  if (configs.length < 2 || configs.every((path) => listingOf(`${path}/val`).fold)) return configs;
  throw new UserError(
    'SEVERAL_DATASETS',
    `${source.path} holds several YOLO configurations: ${listOf(configs)}.`,
    'Give the one that you train with in place of the folder.',
  );
}

function isConfig(root: string, path: string): boolean {
  if (!['yaml', 'yml', 'data'].includes(extensionOf(path))) return false;
  if (statSync(join(root, path)).size > LARGEST_CONFIG_BYTES) return false;
  const text = startOf(join(root, path), LARGEST_CONFIG_BYTES);
  const hasKey = (keys: string): boolean =>
    new RegExp(`(^[^\\w\\s]*|[{,]\\s*"?)(${keys})["']?\\s*[:=]`, 'm').test(text);
  return hasKey('train|val|test') && hasKey('names|nc');
}

/** Where Ultralytics looks for a picture's label file. */
export function usualLabelPath(picture: string): string {
  return `${withoutExtension(picture).replace(/^(.*\/|)images\//, '$1labels/')}.txt`;
}

/** Gives the path of a picture's label file: under `labels` in place of the last `images`, or else beside it. */
export function labelFinder({ others }: FolderListing): (picture: string) => string | undefined {
  const texts = others.filter((path) => extensionOf(path) === 'txt');
  const [exact, folded] = [new Set(texts), new Map(texts.map((path) => [foldName(path), path]))];
  return (picture) => {
    const beside = `${withoutExtension(picture)}.txt`;
    const usual = usualLabelPath(picture);
    if (exact.has(usual)) return usual;
    return folded.get(foldName(beside).replace(PICTURE_FOLDER, '$1labels/')) ?? folded.get(foldName(beside));
  };
}

/** Whether a folder without a configuration has label files. Captions are kept beside pictures as `.txt` too. */
export function hasLabelFiles(listing: FolderListing): boolean {
  if (!listing.others.some((path) => extensionOf(path) === 'txt')) return false;
  const labelOf = labelFinder(listing);
  let sampled = 0;
  for (const picture of listing.media) {
    const path = labelOf(picture);
    const text = path === undefined ? '' : readFileSync(join(listing.root, path), 'utf8').trim();
    if (LABEL_ROW.test(text)) return true;
    if (text !== '' && ++sampled === SAMPLED_LABEL_FILES) break;
  }
  return false;
}
