import { dirname, posix, relative, sep } from 'node:path';
import { valueFor } from '../../model/batches.js';
import { canonicalJson } from '../../model/canonical-json.js';
import { sumOf } from '../../model/counting.js';
import type { DeliveredRow, Delivery } from '../../model/delivery.js';
import { nameOf, withoutExtension } from '../../model/file-names.js';
import { countOf } from '../../model/phrases.js';
import type { CocoEntry, Companion } from '../annotations/annotation.js';
import { annotationFacts } from '../annotations/annotation-facts.js';
import { type JsonObject, parseJson, stringifyJson, textOf } from '../annotations/json.js';
import { listingOf, partitionsOf } from '../annotations/listed-partitions.js';
import { type Picture, Reading } from '../annotations/reading.js';
import type { DatasetSource } from '../dataset-format.js';
import { categoryOf, meaningOf, objectsOf, sliceOf } from './content.js';
import { OpenDocument } from './document.js';
import { describerOf } from './lineage.js';
import { spareMemory } from './spare-memory.js';

/** One file's mention of a picture. */
interface Mention {
  file: OpenDocument;
  image: JsonObject;
}

/** Reads COCO files, given relative to the source's folder, in memory that grows with pictures and not annotations. */
export async function readCoco(source: DatasetSource, names: readonly string[]): Promise<Delivery> {
  // The pictures of `annotations/val.json` lie beside that folder.
  const folder = source.isFolder ? source.path : dirname(source.path);
  const root = !source.isFolder && /[\\/]annotations?$/i.test(folder) ? dirname(folder) : folder;
  const reading = new Reading(source, root);
  const files: OpenDocument[] = [];
  for (const name of names) {
    const path = posix.join(relative(root, folder).replaceAll(sep, '/'), name);
    reading.used.add(path);
    files.push(await OpenDocument.open(root, path));
  }
  spareMemory(sumOf(files, ({ images }) => images.length));
  const header = { documents: files.map(({ document }) => document) };
  return reading.deliver('coco', { format: 'coco', header }, readPictures(reading, files));
}

async function* readPictures(reading: Reading, files: readonly OpenDocument[]): AsyncGenerator<Picture> {
  const pictures = new Map<string, { row: DeliveredRow; mentions: Mention[] }>();
  for (const file of files) {
    const describe = await describerOf(file, files, reading.source);
    for (const [index, image] of imagesOf(file, reading).entries()) {
      const row = reading.locate(fileNameOf(file, image), file.path);
      const picture = valueFor(pictures, row.facts.path!, () => ({ row, mentions: [] }));
      picture.mentions.push({ file, image });
      describe(picture.row, image, index);
    }
  }
  const entries = new EntryReader(reading, files);
  try {
    for (const { row, mentions } of pictures.values()) {
      const partitions = partitionsOf(mentions.map(({ file }) => listingOf(file.path)));
      yield { row, partitions, record: await entries.read(row, mentions) };
    }
  } finally {
    for (const file of files) file.close();
  }
}

function fileNameOf(file: OpenDocument, image: JsonObject): string {
  // LVIS names its pictures by their addresses alone, which end in the folder and name that they have on disk.
  const name =
    image.file_name ?? (typeof image.coco_url === 'string' ? image.coco_url.split('/').slice(-2).join('/') : '');
  if (typeof name === 'string' && name.trim() !== '') return name;
  throw file.error(
    `gives no file_name for the picture with ID ${textOf(image.id)}`,
    'Name its file, or remove the entry.',
  );
}

/** A file's pictures, once it is sure that each annotation belongs to exactly one. */
function imagesOf(file: OpenDocument, { source }: Reading): JsonObject[] {
  const { framesInVideos } = file.document;
  const owners = new Map<string, JsonObject>(framesInVideos && file.videos);
  for (const image of file.images) {
    const twin = owners.get(textOf(image.id));
    if (twin && twin.file_name !== image.file_name) {
      const both = `${twin.file_name} and ${image.file_name}`;
      throw file.error(`gives the ID ${textOf(image.id)} to both ${both}`, 'Give each picture an ID of its own.');
    }
    owners.set(textOf(image.id), image);
  }
  const orphans = [...file.annotated()].filter(([id]) => !owners.has(id));
  if (orphans.length > 0) {
    const count = countOf(
      sumOf(orphans, ([, annotations]) => annotations),
      'annotation',
    );
    const reason = `${count} of pictures that it does not list, such as ID ${orphans[0]![0]}, which no export will hold`;
    source.notes.skipped.push({ path: file.path, reason });
    source.notes.warnings.push(`${file.path} has ${reason}.`);
  }
  if (!framesInVideos) return file.images;
  return [...file.videos.values()].flatMap(({ id, file_names: names = [] }) =>
    (names as string[]).map((name, frame) => ({ file_name: name, video_id: id, frame_index: frame })),
  );
}

/** Gathers what the files say of one picture after another. */
class EntryReader {
  /** A video's frames come one after another, so its annotations are parsed once. */
  #lastVideo: { video?: JsonObject; annotations: JsonObject[] } = { annotations: [] };
  readonly #media: Set<string>;

  constructor(
    private readonly reading: Reading,
    private readonly files: readonly OpenDocument[],
  ) {
    this.#media = new Set(reading.media);
  }

  /** Gives the row its labels and digest. @returns its record as JSON, with annotations as the file spelt them. */
  async read(row: DeliveredRow, mentions: readonly Mention[]): Promise<string | undefined> {
    const entries = new Map<string, string>();
    const labelsByTask = new Map<string, string[]>();
    const annotated = mentions.filter(({ file }) => file.document.hasAnnotations);
    for (const { file, image } of annotated.length > 0 ? annotated : mentions.slice(0, 1)) {
      const { document } = file;
      const { file_names: frames, ...video } = file.videos.get(textOf(image.video_id)) ?? {};
      const texts = document.framesInVideos ? this.#slices(file, image) : file.annotationsOf(image.id);
      const annotations = texts.map((text) => parseJson<JsonObject>(text));
      const masks = await this.#masksOf(file, annotations);
      const objects = annotations.flatMap(objectsOf);
      const meanings = objects.map((object) => canonicalJson(meaningOf(document, object)));
      // Overlapping files, such as those of folds, say the same thing again.
      const content = [document.task, ...meanings.sort(), ...masks.map(([, { sha256 }]) => sha256)].join('\n');
      if (entries.has(content)) continue;
      const tracks = [...new Set(annotations.map(({ track_id }) => file.tracks.get(textOf(track_id))))].filter(
        (each) => !!each,
      );
      const entry: Omit<CocoEntry, 'annotations'> = {
        document: this.files.indexOf(file),
        image,
        video: 'id' in video ? video : undefined,
        tracks: tracks.length > 0 ? tracks : undefined,
        masks: masks.length > 0 ? Object.fromEntries(masks) : undefined,
      };
      entries.set(content, `${stringifyJson(entry).slice(0, -1)},"annotations":[${texts.join(',')}]}`);
      const labels = objects.flatMap((object) => categoryOf(document, object) ?? []);
      labelsByTask.set(document.task, [...(labelsByTask.get(document.task) ?? []), ...labels]);
    }
    // Keypoint and panoptic files describe the same objects a second time.
    const labels = labelsByTask.get('instances') ?? [...labelsByTask.values()].flat();
    if (annotated.length > 0) Object.assign(row.facts, annotationFacts(labels, [...entries.keys()]));
    return `{"entries":[${[...entries.values()].join(',')}]}`;
  }

  #slices(file: OpenDocument, { video_id: id, frame_index: frame }: JsonObject): string[] {
    const video = file.videos.get(textOf(id))!;
    if (this.#lastVideo.video !== video) {
      this.#lastVideo = { video, annotations: file.annotationsOf(id).map((text) => parseJson<JsonObject>(text)) };
    }
    const frames = (video.file_names as string[]).length;
    return this.#lastVideo.annotations.map((annotation) => stringifyJson(sliceOf(annotation, frame as number, frames)));
  }

  /** Panoptic masks lie in a folder named like the file. */
  async #masksOf(file: OpenDocument, annotations: readonly JsonObject[]): Promise<[string, Companion][]> {
    const masks: [string, Companion][] = [];
    for (const { file_name: name, segments_info: segments } of annotations) {
      if (!segments || typeof name !== 'string') continue;
      const path = posix.join(withoutExtension(file.path), name);
      if (this.#media.has(path)) masks.push([name, await this.reading.companion(path)]);
      else this.reading.flaw(nameOf(file.path), `its mask ${path} is not on disk`);
    }
    return masks;
  }
}
