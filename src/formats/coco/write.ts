import { posix } from 'node:path';
import { hasFile } from '../../model/asset.js';
import { valueFor } from '../../model/batches.js';
import { extensionOf, withoutExtension } from '../../model/file-names.js';
import type { Annotation, CocoDocument, CocoEntry, Shape } from '../annotations/annotation.js';
import type { JsonObject } from '../annotations/json.js';
import { areaOf, rounded } from '../annotations/shapes.js';
import { configurationsOf } from '../writing/configurations.js';
import { classesOf, drawingOf, loseParts, nothingToConvertError, sizeOf } from '../writing/drawing.js';
import type { Item, Job } from '../writing/job.js';
import { UniquePaths } from '../writing/names.js';
import { MergedList } from './ids.js';
import { Output, type Source, type Task } from './output.js';
import { spareMemory } from './spare-memory.js';

const DECIMALS = 2;

/** Pictures whose annotations are withheld have a file of their own, in which nobody takes them for empty ones. */
const WITHOUT_ANNOTATIONS = 'image_info';

/** An entry on its way to the files of a task. */
interface Routed extends Omit<CocoEntry, 'document'> {
  task: string;
  source?: Source;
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
  spareMemory(job.items.length);
  const documents = job.headers.flatMap((each) => (each.format === 'coco' ? each.header.documents : []));
  const [tasks, outputs] = [new Map<string, Task>(), new Map<string, Output>()];
  const taskNamed = (name: string): Task => valueFor(tasks, name, () => taskOf(name, documents, job));
  const [parts, paths, masks] = [partsOf(job), new UniquePaths(), new UniquePaths()];
  const contents = { hasObjects: job.hasObjects(), hasLabels: job.items.some(({ asset }) => asset.labels) };
  const categoryId = (label: string): unknown => taskNamed('instances').categories.idNamed(label);

  await job.each(job.items, async (item) => {
    const { asset, partition } = item;
    const annotation = item.annotation();
    const entries =
      annotation?.format === 'coco' ? route(annotation, documents) : await convert(job, item, contents, categoryId);
    if (entries.length === 0) return job.setAside(item);
    const name = job.nameOf(item);
    const placed = hasFile(asset)
      ? await job.place(item, paths.claim(`images/${job.folderOf(partition)}/${name}`, asset.id))
      : undefined;
    if (placed === undefined) job.remark('no file was ingested, so the export has their annotations alone.');

    for (const part of parts.filter(({ partitions }) => partitions.includes(partition))) {
      const fileName = job.copies ? placed?.slice(part.folder.length) : placed;
      for (const entry of entries) {
        const stem = `annotations/${entry.task}_${part.name}`;
        const annotations = [...entry.annotations];
        for (const [maskName, mask] of Object.entries(entry.masks ?? {})) {
          const path = masks.claim(`${stem}/${withoutExtension(name)}.${extensionOf(mask.path)}`, asset.id);
          await job.placeCompanion(annotation!.root, mask, path);
          const at = annotations.findIndex(({ file_name }) => file_name === maskName);
          annotations[at] = { ...annotations[at], file_name: posix.relative(stem, path) };
        }
        const open = (): Output => new Output(job.target.open(`${stem}.json`), taskNamed(entry.task), part.role);
        valueFor(outputs, stem, open).add(
          { ...entry, annotations },
          fileName ?? String(entry.image.file_name ?? asset.path),
          entry.source,
        );
      }
    }
  });
  if (outputs.size === 0) throw nothingToConvertError('COCO');
  for (const output of outputs.values()) output.close();
}

function route({ header, record }: Annotation<'coco'>, documents: readonly CocoDocument[]): Routed[] {
  return record.entries.map((entry) => {
    const document = header.documents[entry.document]!;
    return { ...entry, task: taskNameOf(document), source: { document, no: documents.indexOf(document) } };
  });
}

function taskNameOf({ task, hasAnnotations }: CocoDocument): string {
  return hasAnnotations ? task : WITHOUT_ANNOTATIONS;
}

function taskOf(name: string, all: readonly CocoDocument[], job: Job): Task {
  const documents = all.filter((document) => taskNameOf(document) === name);
  const categories = new MergedList(documents, 'categories');
  const converts =
    documents.length === 0 ||
    job.items.some(({ asset }) => !asset.annotationHash && asset.labels) ||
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
  job.keepsLabelsOnly(item);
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
