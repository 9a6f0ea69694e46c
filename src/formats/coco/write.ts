import { posix } from 'node:path';
import { hasFile } from '../../model/asset.js';
import { valueFor } from '../../model/batches.js';
import { extensionOf, withoutExtension } from '../../model/file-names.js';
import type { CocoDocument, CocoEntry, Shape } from '../annotations/annotation.js';
import type { JsonObject } from '../annotations/json.js';
import { areaOf, rounded } from '../annotations/shapes.js';
import { configurationsOf } from '../writing/configurations.js';
import { classesOf, drawingOf, loseParts, nothingToConvertError, sizeOf } from '../writing/drawing.js';
import type { Item, Job } from '../writing/job.js';
import { UniquePaths } from '../writing/names.js';
import { MergedList } from './ids.js';
import { Output, type Task } from './output.js';

const DECIMALS = 2;

/** Pictures whose annotations are withheld have a file of their own, in which nobody takes them for empty ones. */
const WITHOUT_ANNOTATIONS = 'image_info';

/** An entry on its way to the files of a task. */
interface Routed extends Omit<CocoEntry, 'document'> {
  task: string;
  document?: CocoDocument;
}

/** One file of each task. */
interface Part {
  name: string;
  role: string;
  partitions: string[];
  /** What its file names are relative to. */
  folder: string;
}

/** Writes `images/<partition>/` and `annotations/<task>_<partition>.json`, in the dialect that the source had. */
export async function writeCoco(job: Job): Promise<void> {
  const documents = job.headers.flatMap((each) => (each.format === 'coco' ? each.header.documents : []));
  const [tasks, outputs] = [new Map<string, Task>(), new Map<string, Output>()];
  const taskNamed = (name: string): Task => valueFor(tasks, name, () => taskOf(name, documents, job));
  const [parts, paths, masks] = [partsOf(job), new UniquePaths(), new UniquePaths()];
  const hasObjects = job.hasObjects();
  const hasLabels = job.items.some(({ asset }) => asset.labels);

  await job.each(job.items, async (item) => {
    const annotation = item.annotation();
    const entries: Routed[] =
      annotation?.format === 'coco'
        ? annotation.record.entries.map((entry) => {
            const document = annotation.header.documents[entry.document]!;
            return { ...entry, document, task: taskNameOf(document) };
          })
        : await convert(job, item, { hasObjects, hasLabels }, (label) =>
            taskNamed('instances').categories.idNamed(label),
          );
    if (entries.length === 0) return job.setAside(item);
    const { asset, partition } = item;
    const wanted = `images/${job.folderOf(partition)}/${job.nameOf(item)}`;
    const placed = hasFile(asset) ? await job.place(item, paths.claim(wanted, asset.id)) : undefined;
    if (placed === undefined) job.remark('no file was ingested, so the export has their annotations alone.');

    for (const part of parts.filter(({ partitions }) => partitions.includes(partition))) {
      for (const entry of entries) {
        const stem = `annotations/${entry.task}_${part.name}`;
        const output = valueFor(
          outputs,
          stem,
          () => new Output(job.target.open(`${stem}.json`), taskNamed(entry.task), part.role),
        );
        const annotations = [];
        for (const each of entry.annotations) {
          const mask = entry.masks?.[each.file_name as string];
          const path =
            mask && masks.claim(`${stem}/${withoutExtension(job.nameOf(item))}.${extensionOf(mask.path)}`, asset.id);
          if (path) await job.placeCompanion(annotation!.root, mask, path);
          annotations.push(path ? { ...each, file_name: posix.relative(stem, path) } : each);
        }
        const fileName =
          placed === undefined
            ? String(entry.image.file_name ?? asset.path)
            : placed.replace(job.copies ? part.folder : '', '');
        output.add(
          { ...entry, annotations },
          fileName,
          entry.document,
          String(entry.document && documents.indexOf(entry.document)),
        );
      }
    }
  });
  if (outputs.size === 0) throw nothingToConvertError('COCO');
  for (const output of outputs.values()) output.close();
}

function taskNameOf({ task, hasAnnotations }: CocoDocument): string {
  return hasAnnotations ? task : WITHOUT_ANNOTATIONS;
}

function taskOf(name: string, all: readonly CocoDocument[], job: Job): Task {
  const documents = all.filter((document) => taskNameOf(document) === name);
  const categories = new MergedList(documents, 'categories');
  const converts =
    documents.length === 0 ||
    job.items.some((item) => item.asset.labels && !item.asset.annotationHash) ||
    job.headers.some(({ format }) => format !== 'coco');
  if (name === 'instances' && converts) for (const label of classesOf(job)) categories.idNamed(label);
  return {
    name,
    hasAnnotations: name !== WITHOUT_ANNOTATIONS,
    nextId: Math.max(1, ...documents.map(({ nextId }) => nextId)),
    rest: Object.fromEntries(documents.toReversed().flatMap(({ rest }) => Object.entries(rest))),
    categories,
    licenses: new MergedList(documents, 'licenses'),
  };
}

/** A fold's files name pictures in several partitions' folders. A fixed test set is written once. */
function partsOf(job: Job): Part[] {
  const parts = configurationsOf(job.partitions).flatMap(({ fold, roles }) =>
    [...roles].map(([role, partitions]): Part => {
      if (fold && (role === 'train' || role === 'val'))
        return { name: `${fold}_${role}`, role, partitions, folder: 'images/' };
      return { name: job.folderOf(role), role, partitions, folder: `images/${job.folderOf(role)}/` };
    }),
  );
  return [...new Map(parts.map((part) => [part.name, part])).values()];
}

/** A split of classes has annotations without boxes, as COCO Camera Traps does. */
async function convert(
  job: Job,
  item: Item,
  split: { hasObjects: boolean; hasLabels: boolean },
  categoryId: (label: string) => unknown,
): Promise<Routed[]> {
  const { asset } = item;
  if (split.hasObjects) {
    const drawing = await drawingOf(job, item, item.annotation());
    if (!drawing) return [];
    loseParts(job, drawing.shapes, ['difficult']);
    const annotations = drawing.shapes.map((shape) => annotationOf(shape, categoryId(shape.label)));
    return [{ task: 'instances', image: { id: undefined, ...drawing.size }, annotations }];
  }
  if (!hasFile(asset) || (split.hasLabels && !asset.labels)) return [];
  if (asset.annotationHash) job.remark('the export holds their class, and no other annotations.');
  const annotations = (asset.labels ?? []).map((label) => ({ id: undefined, category_id: categoryId(label) }));
  return [
    {
      task: split.hasLabels ? 'instances' : WITHOUT_ANNOTATIONS,
      image: { id: undefined, ...(await sizeOf(item)) },
      annotations,
    },
  ];
}

function annotationOf(shape: Shape, categoryId: unknown): JsonObject {
  const round = (values: readonly number[]): number[] => values.map((value) => rounded(value, DECIMALS));
  const { box, polygons = [], keypoints, crowd } = shape;
  return {
    id: undefined,
    image_id: undefined,
    category_id: categoryId,
    bbox: round(box),
    area: rounded(areaOf(shape), DECIMALS),
    segmentation: polygons.map(round),
    iscrowd: crowd ? 1 : 0,
    keypoints: keypoints && round(keypoints),
    num_keypoints: keypoints?.filter((value, i) => i % 3 === 2 && value > 0).length,
  };
}
