import { valueFor } from '../../model/batches.js';
import type { CocoDocument } from '../annotations/annotation.js';
import { isJsonObject, type JsonObject, textOf } from '../annotations/json.js';

const namesByDocument = new Map<'categories' | 'licenses', WeakMap<CocoDocument, Map<string, string>>>();

/** One of a file's top-level lists, or none where it is missing or is something else. */
export function objectsIn(value: unknown): JsonObject[] {
  return Array.isArray(value) ? value.filter(isJsonObject) : [];
}

/** The name of a file's category or licence. */
export function nameIn(document: CocoDocument, list: 'categories' | 'licenses', id: unknown): string | undefined {
  const known = valueFor(namesByDocument, list, () => new WeakMap());
  if (!known.has(document)) {
    const named = objectsIn(document.rest[list]).filter(
      ({ name }) => name !== undefined && name !== null && name !== '',
    );
    known.set(document, new Map(named.map((each) => [textOf(each.id), textOf(each.name).trim()])));
  }
  return known.get(document)!.get(textOf(id));
}

/** A category that the file does not name goes by its ID. */
export function categoryOf(document: CocoDocument, { category_id: id }: JsonObject): string | undefined {
  return id === undefined || id === null ? undefined : (nameIn(document, 'categories', id) ?? textOf(id));
}

/** The objects that an annotation describes: itself, its panoptic segments, or none in a frame that it is not in. */
export function objectsOf(annotation: JsonObject): JsonObject[] {
  const { perFrame, segments_info: segments } = annotation;
  if (!isJsonObject(perFrame)) return Array.isArray(segments) ? objectsIn(segments) : [annotation];
  const { bboxes: bbox, segmentations: segmentation, areas: area } = perFrame;
  return bbox || segmentation ? [{ ...annotation, perFrame: undefined, bbox, segmentation, area }] : [];
}

/** What an annotation says, with its category by name and without the numbers that only tie the file together. */
export function meaningOf(document: CocoDocument, object: JsonObject): JsonObject {
  const { id, image_id, video_id, track_id, instance_id, category_id, length, ...meaning } = object;
  // Python writes 12.0 where JavaScript writes 12.
  if (typeof meaning.segmentation === 'string')
    meaning.segmentation = meaning.segmentation.replace(/\.0+(?=[,\]])/g, '');
  meaning.category = categoryOf(document, object);
  return meaning;
}

/** A frame's share of an annotation that spans a video of this many frames. */
export function sliceOf(annotation: JsonObject, frame: number, frames: number): JsonObject {
  const isPerFrame = ([key, value]: [string, unknown]): boolean =>
    key !== 'bbox' && Array.isArray(value) && value.length === frames;
  const entries = Object.entries(annotation);
  const perFrame = entries.filter(isPerFrame).map(([key, values]) => [key, (values as unknown[])[frame]]);
  return {
    ...Object.fromEntries(entries.filter((entry) => !isPerFrame(entry))),
    perFrame: Object.fromEntries(perFrame),
  };
}
