import { closeSync, openSync, readSync } from 'node:fs';
import { join } from 'node:path';
import { valueFor } from '../../model/batches.js';
import { UserError } from '../../model/errors.js';
import { nameOf } from '../../model/file-names.js';
import type { CocoDocument } from '../annotations/annotation.js';
import { isJsonObject, type JsonObject, parseJson, textOf, withOutlinesUnparsed } from '../annotations/json.js';
import { jsonMembers, type Member } from './json-members.js';

const TASK = /^(captions|person_keypoints|panoptic|stuff|densepose)(?![a-z])/i;
const ID_FIELDS = ['id', 'instance_id', 'track_id'];

/** A COCO file with all but its annotations in memory. Those are read when asked for, a picture's at a time. */
export class OpenDocument {
  readonly document: CocoDocument;
  readonly images: JsonObject[] = [];
  readonly videos = new Map<string, JsonObject>();
  readonly tracks = new Map<string, JsonObject>();
  /** By the ID of a picture, or of a video that lists its frames: offset, length, offset, length and so on. */
  readonly #spans = new Map<string, number[]>();
  readonly #rest = new Map<string, unknown>();
  #descriptor: number | undefined;

  private constructor(
    private readonly root: string,
    readonly path: string,
  ) {
    const task = TASK.exec(nameOf(path))?.[1]?.toLowerCase() ?? 'instances';
    this.document = { task, hasAnnotations: false, nextId: 1, rest: {} };
  }

  static async open(root: string, path: string): Promise<OpenDocument> {
    const opened = new OpenDocument(root, path);
    let last: Member | undefined;
    try {
      for await (const members of jsonMembers(join(root, path))) for (last of members) opened.#add(last);
    } catch (cause) {
      if (!(cause instanceof SyntaxError)) throw cause;
      const place = last ? ` near byte ${last.offset}, in "${last.key}"` : '';
      throw opened.error(
        `is not valid JSON${place}: ${cause.message}`,
        'Check that it is complete, and is saved as UTF-8.',
      );
    }
    opened.document.rest = Object.fromEntries(opened.#rest);
    if ([...opened.videos.values()].some(({ file_names }) => Array.isArray(file_names)) && opened.images.length === 0) {
      opened.document.framesInVideos = true;
    }
    return opened;
  }

  #add({ key, isElement, text, offset, length }: Member): void {
    if (key === 'annotations' && isElement) this.document.hasAnnotations = true;
    const values =
      isElement && text.trim() === ''
        ? []
        : [parseJson<unknown>(key === 'annotations' ? withOutlinesUnparsed(text) : text)];
    const [value] = values;
    if (!isElement) this.#rest.set(key, value);
    else if (!['annotations', 'images', 'videos', 'tracks'].includes(key)) {
      (valueFor(this.#rest, key, () => []) as unknown[]).push(...values);
    } else if (isJsonObject(value)) {
      this.#countIds(value);
      if (key === 'images') this.images.push(value);
      else if (key === 'videos' || key === 'tracks') this[key].set(textOf(value.id), value);
      else valueFor(this.#spans, textOf(value.image_id ?? value.video_id), () => []).push(offset, length);
    } else if (values.length > 0) throw new SyntaxError('an element is not an object');
  }

  #countIds(value: JsonObject): void {
    for (const field of ID_FIELDS) {
      const id = value[field];
      if (typeof id === 'number' && id >= this.document.nextId) this.document.nextId = Math.floor(id) + 1;
    }
  }

  /** The IDs that annotations refer to, with how many do. */
  *annotated(): Generator<[id: string, annotations: number]> {
    for (const [id, spans] of this.#spans) yield [id, spans.length / 2];
  }

  /** The JSON of each annotation of a picture or video. */
  annotationsOf(id: unknown): string[] {
    const spans = this.#spans.get(textOf(id)) ?? [];
    this.#descriptor ??= openSync(join(this.root, this.path), 'r');
    return Array.from({ length: spans.length / 2 }, (_, i) => {
      const bytes = Buffer.allocUnsafe(spans[2 * i + 1]!);
      readSync(this.#descriptor!, bytes, 0, bytes.length, spans[2 * i]!);
      return withOutlinesUnparsed(bytes.toString());
    });
  }

  error(problem: string, remedy: string): UserError {
    return new UserError('BAD_ANNOTATIONS', `${join(this.root, this.path)} ${problem}.`, remedy);
  }

  close(): void {
    if (this.#descriptor !== undefined) closeSync(this.#descriptor);
    this.#descriptor = undefined;
  }
}
