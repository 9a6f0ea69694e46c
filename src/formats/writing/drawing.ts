import { join } from 'node:path';
import { hasFile } from '../../model/asset.js';
import { UserError } from '../../model/errors.js';
import type { Annotation, Header, Shape } from '../annotations/annotation.js';
import { isJsonObject, type JsonObject, parsed } from '../annotations/json.js';
import { boxAround } from '../annotations/shapes.js';
import { categoryOf, objectsIn, objectsOf } from '../coco/content.js';
import { shapesOfRow } from '../huggingface/metadata.js';
import { parseVoc, type Size, shapeOfObject } from '../voc/xml.js';
import { classNameOf, parseLabels } from '../yolo/labels.js';
import type { Item, Job } from './job.js';

const COCO_FIELDS = new Set(
  'id image_id video_id category_id bbox area segmentation iscrowd keypoints num_keypoints width height length perFrame'.split(
    ' ',
  ),
);
const VOC_FIELDS = new Set(['name', 'bndbox', 'difficult']);
const VOC_DEFAULTS = new Set<unknown>(['', '0', 'Unspecified']);

/** A picture's objects on their way from one format to another. */
export interface Drawing {
  size: Size;
  shapes: Shape[];
}

/**
 * Converts a picture's annotations, and remarks on what is lost. Gives nothing where they do not say where every
 * object is: half a picture's boxes would teach a detector that the other half is background.
 */
export async function drawingOf(
  job: Job,
  item: Item,
  annotation: Annotation | undefined,
): Promise<Drawing | undefined> {
  const lose = (what: string): void => job.remark(`${what} cannot be carried over.`, 'object');
  let [shapes, size]: [Shape[] | undefined, Size | undefined] = [undefined, undefined];
  if (annotation?.format === 'yolo') {
    size = await sizeOf(item);
    shapes = yoloShapes(annotation, size, item);
  } else if (annotation?.format === 'coco') ({ shapes, size } = cocoShapes(annotation, job, lose));
  else if (annotation?.format === 'voc') ({ shapes, size } = vocShapes(annotation, job, lose));
  else if (annotation?.format === 'shapes') ({ shapes } = annotation.record);
  else if (annotation?.format === 'huggingface') {
    shapes = allOrNone(annotation.record.rows.map(({ cells }) => shapesOfRow(cells)))?.flat();
    if (shapes) job.remark('their boxes were taken for x, y, width and height in pixels; other columns are left out.');
  }
  if (!shapes?.every(({ box }) => box?.length === 4 && box.every(Number.isFinite))) return undefined;
  return { shapes, size: size ?? (await sizeOf(item)) };
}

/** Every class of an export, those that its sources number first and in their order. */
export function classesOf({ headers, items }: Job): string[] {
  const namesIn = (each: Header): string[] => {
    if (each.format === 'yolo') return each.header.names;
    if (each.format !== 'coco') return [];
    const categories = each.header.documents.flatMap(({ rest }) => objectsIn(rest.categories));
    return categories.sort((a, b) => Number(a.id) - Number(b.id)).map(({ id, name }) => String(name ?? id).trim());
  };
  const named = new Set(headers.flatMap(namesIn).map((name) => name.normalize()));
  const labels = new Set(
    items.flatMap(({ asset }) => [...(asset.labels ?? []), ...Object.keys(asset.labelCounts ?? {})]),
  );
  return [...named, ...[...labels].filter((label) => !named.has(label)).sort()];
}

export function nothingToConvertError(format: string): UserError {
  return new UserError(
    'CANNOT_CONVERT',
    `No picture of the split has boxes that ${format} could hold.`,
    'Export it in the format that it came in, or with --format csv.',
  );
}

/** The picture's size when upright, as annotation tools show it. */
export async function sizeOf({ asset, root }: Item): Promise<Size> {
  const { width, height } = asset.scan ?? {};
  if (width && height) return { width, height };
  try {
    if (!hasFile(asset)) throw new Error('its file was not ingested');
    return (await (await import('../../media/sharp.js')).sharp(join(root, asset.path)).metadata()).autoOrient;
  } catch (cause) {
    const message = `Converting needs the size of ${asset.id}, which cannot be read: ${(cause as Error).message}`;
    throw new UserError('CANNOT_CONVERT', message, 'Mend or remove the file, or keep to its own format.', { cause });
  }
}

function allOrNone<Value>(values: (Value | undefined)[]): Value[] | undefined {
  return values.includes(undefined) ? undefined : (values as Value[]);
}

function yoloShapes({ header, record }: Annotation<'yolo'>, { width, height }: Size, { asset }: Item): Shape[] {
  const { rows, badLines } = parseLabels(record.file ?? '');
  if (badLines.length > 0) {
    const message = `Line ${badLines[0]} of the label file of ${asset.id} is no object.`;
    throw new UserError('CANNOT_CONVERT', message, 'Mend the line and ingest again, or export as yolo.');
  }
  const scaled = (points: number[]): number[] => points.map((value, i) => value * (i % 2 === 0 ? width : height));
  const [, valuesPerPoint] = Array.isArray(header.settings.kpt_shape) ? header.settings.kpt_shape : [];
  return rows.map(({ classNo, values }) => {
    const label = classNameOf(header.names, classNo);
    if (!valuesPerPoint && values.length >= 6 && values.length % 2 === 0) {
      return { label, box: boxAround(scaled(values)), polygons: [scaled(values)] };
    }
    const [x, y, boxWidth, boxHeight] = scaled(values) as Shape['box'];
    const shape: Shape = { label, box: [x - boxWidth / 2, y - boxHeight / 2, boxWidth, boxHeight] };
    for (let i = 4; valuesPerPoint && i + valuesPerPoint <= values.length; i += valuesPerPoint) {
      const visibility = valuesPerPoint > 2 ? values[i + 2]! : 2;
      shape.keypoints = [...(shape.keypoints ?? []), ...scaled(values.slice(i, i + 2)), visibility];
    }
    return shape;
  });
}

function cocoShapes({ header, record }: Annotation<'coco'>, job: Job, lose: (what: string) => void): Partial<Drawing> {
  const taskOf = ({ document }: { document: number }): string => header.documents[document]!.task;
  const annotated = record.entries.filter(({ document }) => header.documents[document]!.hasAnnotations);
  const task = ['instances', 'person_keypoints', 'panoptic'].find((each) => annotated.map(taskOf).includes(each));
  const entries = annotated.filter((entry) => taskOf(entry) === task);
  for (const other of annotated)
    if (taskOf(other) !== task) job.remark(`their ${taskOf(other)} cannot be carried over.`);
  const shapes = entries.flatMap(({ document, annotations }) =>
    annotations.flatMap(objectsOf).map((object): Shape | undefined => {
      const { bbox, keypoints, iscrowd } = object as JsonObject & Partial<Pick<Shape, 'keypoints'>>;
      const segmentation = parsed(object.segmentation);
      const outlines = Array.isArray(segmentation) ? segmentation.filter((points) => points?.length >= 6) : [];
      const label = categoryOf(header.documents[document]!, object);
      const box =
        Array.isArray(bbox) && bbox.length > 0 ? bbox.map(Number) : outlines.length > 0 && boxAround(outlines.flat());
      if (isJsonObject(segmentation) || task === 'panoptic') lose('a pixel mask');
      for (const field in object) if (!COCO_FIELDS.has(field)) lose(`"${field}"`);
      if (label === undefined || !box) return undefined;
      const polygons = outlines.length > 0 ? outlines : undefined;
      return { label, box: box as Shape['box'], polygons, keypoints, crowd: iscrowd ? true : undefined };
    }),
  );
  const [width, height] = ['width', 'height'].map((side) =>
    Number(entries[0]?.image[side] ?? entries[0]?.video?.[side]),
  );
  return {
    shapes: task && allOrNone(shapes),
    size: width! > 0 && height! > 0 ? { width: width!, height: height! } : undefined,
  } as Partial<Drawing>;
}

function vocShapes({ record }: Annotation<'voc'>, job: Job, lose: (what: string) => void): Partial<Drawing> {
  const file = record.xml === undefined ? 'none' : parseVoc(record.xml);
  if (typeof file === 'string') return {};
  if (record.masks) job.remark('their masks cannot be carried over.');
  for (const [field, value] of file.objects.flatMap(Object.entries)) {
    if (!VOC_FIELDS.has(field) && !VOC_DEFAULTS.has(value)) lose(`<${field}>`);
  }
  return { shapes: allOrNone(file.objects.map(shapeOfObject)), size: file.size };
}

const LOSSES = {
  polygons: 'its outline',
  keypoints: 'keypoints',
  difficult: 'being difficult',
  crowd: 'being a crowd',
};

/** Remarks on the parts of shapes that a format has no place for. */
export function loseParts(job: Job, shapes: readonly Shape[], parts: readonly (keyof typeof LOSSES)[]): void {
  for (const shape of shapes) {
    for (const part of parts) if (shape[part]) job.remark(`the box is kept, but not ${LOSSES[part]}.`, 'object');
  }
}
