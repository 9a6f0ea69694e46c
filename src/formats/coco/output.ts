import { valueFor } from '../../model/batches.js';
import type { CocoDocument, CocoEntry } from '../annotations/annotation.js';
import { canonicalJson, type JsonObject, stringifyJson, textOf } from '../annotations/json.js';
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

  /**
   * @param document the file that the entry came from, unless it was converted and has the export's IDs already.
   * @param scope tells that file's videos and tracks from those of another.
   */
  add(entry: Omit<CocoEntry, 'document'>, fileName: string, document?: CocoDocument, scope = ''): void {
    const image = this.#withCategories({ ...entry.image, file_name: fileName }, document);
    // A video whose frames were dealt to several files is one video again.
    const { id: _, ...identity } = entry.video ?? {};
    const videoKey = identity.name === undefined ? `${scope} ${textOf(image.video_id)}` : canonicalJson(identity);
    const videoId =
      image.video_id === undefined || image.video_id === null || Number(image.video_id) < 0
        ? undefined
        : this.#ids.video.shared(videoKey, image.video_id);
    const trackId = (id: unknown): unknown =>
      Number(id) < 0 ? id : this.#ids.track.shared(`${scope} ${textOf(videoId)} ${textOf(id)}`, id);
    const relinked = (object: JsonObject): JsonObject => {
      const copy = this.#withCategories({ ...object }, document);
      if ('video_id' in copy && videoId !== undefined) copy.video_id = videoId;
      for (const field of videoId === undefined ? [] : ['track_id', 'instance_id'])
        if (copy[field] != null) copy[field] = trackId(copy[field]);
      return copy;
    };
    const video = entry.video && this.#withCategories({ ...entry.video, id: videoId }, document);
    const annotations = entry.annotations.map(relinked);
    if (document?.framesInVideos) {
      const { frames } = valueFor(this.#framedVideos, videoId, () => ({ video: video!, frames: [] }));
      frames.push({
        index: image.frame_index as number,
        name: fileName,
        annotations: annotations.map((each) => ({
          ...each,
          id: this.#ids.annotation.shared(`${scope} ${textOf(each.id)}`, each.id),
        })),
      });
      return;
    }

    image.id = this.#ids.image.claim(image.id);
    if (videoId !== undefined) image.video_id = videoId;
    if (document && 'license' in image) image.license = this.task.licenses.idOf(document, image.license);
    for (const field in image) if (isSplitField(field)) image[field] = this.role;
    this.#images.push(stringifyJson(image));
    if (video) this.#videos.set(videoId, video);
    for (const track of entry.tracks ?? [])
      this.#tracks.set(trackId(track.id), { ...relinked(track), id: trackId(track.id) });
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
      'length' in object && typeof object.length === 'number' && object.length > 1 ? { length: frames.length } : {};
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

  /** Changes in place each reference to a category, LVIS's lists and panoptic segments included. */
  #withCategories(object: JsonObject, document: CocoDocument | undefined): JsonObject {
    if (!document) return object;
    for (const field in object) {
      const value = object[field];
      if (field === 'category_id') object[field] = this.task.categories.idOf(document, value);
      else if (!Array.isArray(value)) continue;
      else if (field.endsWith('category_ids'))
        object[field] = value.map((id) => this.task.categories.idOf(document, id));
      else if (field === 'segments_info')
        object[field] = objectsIn(value).map((each) => this.#withCategories({ ...each }, document));
    }
    return object;
  }
}
