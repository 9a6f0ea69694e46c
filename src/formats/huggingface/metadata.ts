import { nameOf } from '../../model/file-names.js';
import { isGroupId } from '../../model/group.js';
import type { Shape } from '../annotations/annotation.js';
import { isJsonObject, type JsonObject, textOf } from '../annotations/json.js';

const MASK_COLUMN = /mask|label|annotation|segment|depth|conditioning/i;

export function isMetadataFile(path: string): boolean {
  return /^metadata\.(csv|jsonl|parquet)$/i.test(nameOf(path));
}

/** Whether a column names files, which the loader then opens. */
export function isLinkColumn(name: string): boolean {
  return /^(.+_)?file_names?$/i.test(name);
}

/** Whether a link column's files annotate the example, and so are no assets. */
export function isMaskColumn(name: string): boolean {
  return MASK_COLUMN.test(name);
}

/** The labels of a row's `objects`, in the layout that the Hub's guide to object detection uses. */
export function objectLabelsOf({ objects }: JsonObject): string[] {
  const labels = isJsonObject(objects) ? (objects.category ?? objects.categories ?? objects.label) : undefined;
  return Array.isArray(labels) ? labels.map(textOf) : [];
}

/** A row's boxes, taken for COCO's x, y, width and height as in that guide. Nothing where it has no `objects`. */
export function shapesOfRow(cells: JsonObject): Shape[] | undefined {
  const boxes = isJsonObject(cells.objects) ? cells.objects.bbox : undefined;
  const labels = objectLabelsOf(cells);
  if (!Array.isArray(boxes) || boxes.length !== labels.length) return undefined;
  return labels.map((label, i) => ({ label, box: boxes[i] }));
}

/** Whether a `group` cell is from one of our exports. A column of the user's own with that name is theirs. */
export function isOurGroup(value: unknown): boolean {
  return typeof value === 'string' && isGroupId(value);
}
