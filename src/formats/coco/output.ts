import { valueFor } from '../../model/batches.js';
import { canonicalJson } from '../../model/canonical-json.js';
import type { CocoDocument, CocoEntry } from '../annotations/annotation.js';
import { type JsonObject, stringifyJson, textOf } from '../annotations/json.js';
import { isSplitField } from '../annotations/row-fields.js';
import type { TextFile } from '../writing/target.js';
import { objectsIn } from './content.js';
import { Ids, type MergedList } from './ids.js';

/** What all files of one task share. */
export interface Task {
  name: string;
  hasAnnotations: boolean;
  nextId: number;
  /** Top-level keys besides the lists. */
  rest: JsonObject;
  categories: MergedList;
  licenses: MergedList;
}

/** A file that entries come from. Its number tells its videos and tracks from those of another. */
export interface Source {
  document: CocoDocument;
  no: number;
}

interface FramedVideo {
  video: JsonObject;
  frames: { index: number; name: string; annotations: JsonObject[] }[];
}

/** One COCO file being written. Annotations go straight to disk; the other lists follow them. */
export class Output {
  readonly #images: string[] = [];
  readonly #videos = new Map<unknown, JsonObject>();
  readonly #framedVideos = new Map<unknown, FramedVideo>();
  readonly #tracks = new Map<unknown, JsonObject>();
  readonly #ids: Record<'image' | 'annotation' | 'video' | 'track', Ids>;
  #separator = '\n';

  constructor(
    private readonly file: TextFile,
    private readonly task: Task,
    private readonly role: string,
  ) {
    const ids = (): Ids => new Ids(task.nextId);
    this.#ids = { image: ids(), annotation: ids(), video: ids(), track: ids() };
    const head = { info: {}, ...task.rest, licenses: task.licenses.items, categories: task.categories.items };
    file.write(stringifyJson(head).slice(0, -1) + (task.hasAnnotations ? ',\n"annotations":[' : ''));
  }

  /** @param source where the entry came from, unless it was converted and has the export's IDs already. */
  add(entry: Omit<CocoEntry, 'document'>, fileName: string, source?: Source): void {
    const videoId = this.#videoIdOf(entry, source);
    const relinked = (object: JsonObject): JsonObject => this.#relinked(object, source, videoId);
    const image = relinked({ ...entry.image, file_name: fileName });
    const video = entry.video && relinked({ ...entry.video, id: videoId });
    const annotations = entry.annotations.map(relinked);
    if (source?.document.framesInVideos) {
      for (const slice of annotations) slice.id = this.#ids.annotation.shared(keyOf(source, slice.id), slice.id);
      const { frames } = valueFor(this.#framedVideos, videoId, () => ({ video: video!, frames: [] }));
      frames.push({ index: image.frame_index as number, name: fileName, annotations });
      return;
    }

    image.id = this.#ids.image.claim(image.id);
    if (source && 'license' in image) image.license = this.task.licenses.idOf(source.document, image.license);
    for (const field in image) if (isSplitField(field)) image[field] = this.role;
    this.#images.push(stringifyJson(image));
    if (video) this.#videos.set(videoId, video);
    for (const track of entry.tracks ?? []) {
      const id = this.#trackIdOf(track.id, source, videoId);
      this.#tracks.set(id, { ...relinked(track), id });
    }
    for (const annotation of annotations) {
      if ('id' in annotation) annotation.id = this.#ids.annotation.claim(annotation.id);
      annotation.image_id = image.id;
      this.#writeAnnotation(annotation);
    }
  }

  close(): void {
    for (const [id, framed] of this.#framedVideos) this.#videos.set(id, this.#joinFrames(framed));
    if (this.task.hasAnnotations) this.file.write('\n]');
    const asJson = (objects: Map<unknown, JsonObject>): string[] => [...objects.values()].map(stringifyJson);
    const lists = { images: this.#images, videos: asJson(this.#videos), tracks: asJson(this.#tracks) };
    for (const [key, items] of Object.entries(lists).filter(([, each]) => each.length > 0)) {
      this.file.write(`,\n"${key}":[`);
      for (const [i, item] of items.entries()) this.file.write(`${i > 0 ? ',' : ''}\n${item}`);
      this.file.write('\n]');
    }
    this.file.write('}\n');
    this.file.close();
  }

  #writeAnnotation(annotation: JsonObject): void {
    this.file.write(this.#separator + stringifyJson(annotation));
    this.#separator = ',\n';
  }

  /** Writes the annotations that span the frames which this file got. @returns the video with just those. */
  #joinFrames({ video, frames }: FramedVideo): JsonObject {
    frames.sort((a, b) => a.index - b.index);
    const length = (object: JsonObject): JsonObject =>
      typeof object.length === 'number' && object.length > 1 ? { length: frames.length } : {};
    const byId = new Map<unknown, JsonObject[]>();
    for (const [at, { annotations }] of frames.entries()) {
      for (const slice of annotations) valueFor(byId, slice.id, () => [])[at] = slice;
    }
    for (const slices of byId.values()) {
      const { perFrame, ...whole } = slices.find(Boolean)!;
      const listOf = (key: string): unknown[] =>
        frames.map((_, at) => (slices[at]?.perFrame as JsonObject | undefined)?.[key] ?? null);
      const lists = Object.keys(perFrame as JsonObject).map((key) => [key, listOf(key)]);
      this.#writeAnnotation({ ...whole, ...length(whole), ...Object.fromEntries(lists) });
    }
    return { ...video, ...length(video), file_names: frames.map(({ name }) => name) };
  }

  /** A named video whose frames were dealt to several files is one video again. */
  #videoIdOf({ image, video }: Pick<CocoEntry, 'image' | 'video'>, source?: Source): unknown {
    if (!isId(image.video_id)) return undefined;
    const key = video?.name === undefined ? keyOf(source, image.video_id) : canonicalJson({ ...video, id: undefined });
    return this.#ids.video.shared(key, image.video_id);
  }

  #trackIdOf(id: unknown, source: Source | undefined, videoId: unknown): unknown {
    return isId(id) && videoId !== undefined ? this.#ids.track.shared(keyOf(source, videoId, id), id) : id;
  }

  /** A copy whose references to categories, videos and tracks are this file's, in LVIS's lists and segments too. */
  #relinked(object: JsonObject, source: Source | undefined, videoId: unknown): JsonObject {
    const copy = { ...object };
    if (!source) return copy;
    const categoryOf = (id: unknown): unknown => this.task.categories.idOf(source.document, id);
    for (const field in copy) {
      const value = copy[field];
      if (field === 'category_id') copy[field] = categoryOf(value);
      else if (field === 'video_id') copy[field] = videoId ?? value;
      else if (field === 'track_id' || field === 'instance_id') copy[field] = this.#trackIdOf(value, source, videoId);
      else if (field === 'segments_info')
        copy[field] = objectsIn(value).map((each) => this.#relinked(each, source, videoId));
      else if (Array.isArray(value) && field.endsWith('category_ids')) copy[field] = value.map(categoryOf);
    }
    return copy;
  }
}

/** Null and -1 both mean "none". */
function isId(value: unknown): boolean {
  return value !== undefined && value !== null && !(Number(value) < 0);
}

function keyOf(source: Source | undefined, ...ids: unknown[]): string {
  return JSON.stringify([source?.no, ...ids.map(textOf)]);
}
