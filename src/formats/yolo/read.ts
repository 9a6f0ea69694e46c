import { dirname, join } from 'node:path';
import { valueFor } from '../../model/batches.js';
import type { DeliveredRow, Delivery } from '../../model/delivery.js';
import { extensionOf, folderOf, stemOf } from '../../model/file-names.js';
import { countOf, listOf } from '../../model/phrases.js';
import type { YoloHeader, YoloRecord } from '../annotations/annotation.js';
import { annotationFacts } from '../annotations/annotation-facts.js';
import { isJsonObject } from '../annotations/json.js';
import { type Listing, listingOf, partitionsOf } from '../annotations/listed-partitions.js';
import { type Picture, Reading } from '../annotations/reading.js';
import { readVerbatim } from '../annotations/verbatim.js';
import type { DatasetSource } from '../dataset-format.js';
import { mediaTypeOf } from '../folder/media-types.js';
import { type Config, namesInFile, readConfig } from './config.js';
import { findConfigs, labelFinder } from './find.js';
import { classNameOf, parseLabels } from './labels.js';

type LabelFinder = ReturnType<typeof labelFinder>;

interface Listed {
  row: DeliveredRow;
  listings: Listing[];
  /** A list or folder that it is in has label files, so that having none means "no objects", not "not labelled". */
  isLabelled: boolean;
}

/** Reads YOLO as Ultralytics, Darknet and Roboflow lay it out, or bare label files beside or parallel to pictures. */
export async function readYolo(source: DatasetSource): Promise<Delivery> {
  const reading = new Reading(source, source.isFolder ? source.path : dirname(source.path));
  const labelOf = labelFinder(reading.listing);
  const configs = await Promise.all(findConfigs(source).map((file) => readConfig(reading, file)));
  if (configs.length === 0) configs.push(await impliedConfig(reading, labelOf));

  const listed = new Map<string, Listed>();
  for (const { path, isList, listing } of configs.flatMap(({ entries }) => entries)) {
    const rows = isList
      ? (await reading.lines(path)).map((line) => reading.locate(line, path))
      : reading.listing.media.filter((file) => path === '' || file.startsWith(`${path}/`)).map(reading.rowOf);
    const isLabelled = rows.some(({ facts }) => labelOf(facts.path!) !== undefined);
    for (const row of rows) {
      const picture = valueFor(listed, row.facts.path!, () => ({ row, listings: [], isLabelled }));
      picture.listings.push(listing);
      picture.isLabelled ||= isLabelled;
    }
  }
  const { names, settings } = configs[0]!;
  const header = { names, settings };
  return reading.deliver('yolo', { format: 'yolo', header }, describe(reading, header, listed.values(), labelOf));
}

/** Without a configuration: the lists that are named after partitions, or else each folder of pictures. */
async function impliedConfig(reading: Reading, labelOf: LabelFinder): Promise<Config> {
  const { media, others } = reading.listing;
  const labelFiles = new Set(media.map(labelOf));
  const lists: string[] = [];
  for (const path of others) {
    if (extensionOf(path) !== 'txt' || labelFiles.has(path) || !listingOf(stemOf(path)).partition) continue;
    if (mediaTypeOf((await reading.lines(path))[0] ?? '')) lists.push(path);
  }
  const topFolders = new Set(
    media.map((path) => /^(.*?\/)?(train|val|test)[^/]*(?=\/)/i.exec(path)?.[0] ?? folderOf(path)),
  );
  const entries =
    lists.length > 0
      ? lists.map((path) => ({ path, isList: true, listing: listingOf(path) }))
      : [...topFolders]
          .filter((path) => path !== '' || topFolders.size === 1)
          .map((path) => ({ path, isList: false, listing: listingOf(path) }));
  return { entries, names: await namesInFile(reading), settings: {} };
}

function* describe(
  reading: Reading,
  header: YoloHeader,
  pictures: Iterable<Listed>,
  labelOf: LabelFinder,
): Generator<Picture> {
  const { roboflow } = header.settings;
  const license = isJsonObject(roboflow) && typeof roboflow.license === 'string' ? { license: roboflow.license } : {};
  const backgrounds: string[] = [];
  for (const { row, listings, isLabelled } of pictures) {
    const partitions = partitionsOf(listings);
    Object.assign(row.facts, license);
    if (!isLabelled) {
      if (row.onDisk) row.facts.unlisted = true;
      yield { row, partitions };
      continue;
    }
    const path = labelOf(row.facts.path!);
    const record: YoloRecord = path === undefined ? {} : { file: readVerbatim(join(reading.root, path)) };
    if (path === undefined) backgrounds.push(row.facts.path!);
    else reading.used.add(path);
    const { rows, badLines } = parseLabels(record.file ?? '');
    for (const line of badLines) reading.flaw(`${path}, line ${line}`, 'not a class number and at least four numbers');
    const labels = rows.map(({ classNo }) => classNameOf(header.names, classNo));
    const content = rows.map(({ values }, i) => JSON.stringify([labels[i], values]));
    Object.assign(row.facts, annotationFacts(labels, badLines.length > 0 ? [record.file] : content));
    yield { row, partitions, record };
  }
  if (backgrounds.length > 0) {
    reading.source.notes.warnings.push(
      `${countOf(backgrounds.length, 'picture has', 'pictures have')} no label file, which in YOLO means no objects: ${listOf(backgrounds, 3)}.`,
    );
  }
}
