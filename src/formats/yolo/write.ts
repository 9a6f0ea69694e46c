import { existsSync } from 'node:fs';
import { stringify } from 'yaml';
import { valueFor } from '../../model/batches.js';
import { UserError } from '../../model/errors.js';
import type { Annotation, Shape } from '../annotations/annotation.js';
import { cornersOf, rounded } from '../annotations/shapes.js';
import { bytesOf, decode, readVerbatim } from '../annotations/verbatim.js';
import { configurationsOf } from '../writing/configurations.js';
import { classesOf, type Drawing, drawingOf, loseParts, nothingToConvertError } from '../writing/drawing.js';
import { writeImageFolder } from '../writing/imagefolder.js';
import type { Item, Job } from '../writing/job.js';
import { UniquePaths } from '../writing/names.js';
import { sourceChangedError } from '../writing/target.js';
import { usualLabelPath } from './find.js';
import { classNameOf } from './labels.js';

const DECIMALS = 6;

/** Writes `images/`, `labels/` and `data.yaml` for Ultralytics. Label files from YOLO keep their bytes. */
export async function writeYolo(job: Job): Promise<void> {
  if (!job.hasObjects()) {
    job.warn('The split has no boxes, so it is laid out for YOLO classification: a folder for each class.');
    return writeImageFolder(job);
  }
  const classes = new Classes(job);
  const paths = new UniquePaths(true);
  const listed = new Map(job.partitions.map((partition): [string, string[]] => [partition, []]));
  await job.each(job.itemsWithFiles('YOLO'), async (item) => {
    const annotation = item.annotation();
    const labels =
      annotation?.format === 'yolo' ? classes.renumber(annotation) : await convert(job, item, annotation, classes);
    if (labels === undefined) return job.setAside(item);
    const picture = await job.place(
      item,
      paths.claim(`images/${job.folderOf(item.partition)}/${job.nameOf(item)}`, item.asset.id),
    );
    listed.get(item.partition)!.push(picture);
    if (!job.copies) checkLabelsInPlace(picture, labels, annotation?.format === 'yolo');
    else if (labels !== null) job.target.write(usualLabelPath(picture), bytesOf(labels));
  });
  const filled = job.partitions.filter((partition) => listed.get(partition)!.length > 0);
  if (filled.length === 0) throw nothingToConvertError('YOLO');
  if (!job.copies) {
    for (const partition of filled) job.target.writeLines(`${job.folderOf(partition)}.txt`, listed.get(partition)!);
    job.warn('Ultralytics will read the source itself, where it writes a cache and rewrites any truncated JPEG.');
  }
  writeConfigs(job, filled, classes.names);
}

/** `path` is left out, so that Ultralytics looks beside the file wherever the export is moved. */
function writeConfigs(job: Job, partitions: readonly string[], names: readonly string[]): void {
  const settings = Object.assign(
    {},
    ...job.headers.toReversed().map((each) => each.format === 'yolo' && each.header.settings),
  );
  for (const { fold, roles } of configurationsOf(partitions)) {
    if (!roles.has('val') && roles.has('test')) {
      roles.set('val', ['test']);
      job.warn('Ultralytics requires val, so data.yaml gives it the test set. Train with val=False and use last.pt.');
    }
    const entries = [...roles].map(([role, filling]) => {
      const places = filling.map((each) => (job.copies ? `images/${job.folderOf(each)}` : `${job.folderOf(each)}.txt`));
      return [job.folderOf(role), places.length === 1 ? places[0] : places];
    });
    const config = { ...Object.fromEntries(entries), nc: names.length, names, ...settings };
    // PyYAML reads YAML 1.1, in which a class called `no` must be quoted.
    job.target.write(`${fold ?? 'data'}.yaml`, stringify(config, { version: '1.1', directives: false, lineWidth: 0 }));
  }
}

/** The export's classes. Those of the first YOLO source keep their numbers. */
class Classes {
  readonly names: string[];
  readonly #numbers = new Map<string, number>();
  readonly #first: readonly string[] | undefined;

  constructor(job: Job) {
    this.#first = job.headers.find((each) => each.format === 'yolo')?.header.names;
    this.names = [...(this.#first ?? [])];
    // A class that its dataset does not name goes by its number, and must stay at that number.
    const unnamed = this.#first
      ? classesOf(job).filter((name) => /^\d{1,5}$/.test(name) && !this.names.includes(name))
      : [];
    while (unnamed.some((name) => Number(name) >= this.names.length)) this.names.push(String(this.names.length));
    for (const [no, name] of [...this.names.entries()].reverse()) this.#numbers.set(name.normalize(), no);
    if (job.headers.some(({ format }) => format !== 'yolo') || job.headers.length > 1)
      for (const name of classesOf(job)) this.numberOf(name);
  }

  numberOf(label: string): number {
    const name = label.normalize();
    return valueFor(this.#numbers, name, () => this.names.push(name) - 1);
  }

  /** The label file under the export's class numbers, or null where the picture had none. */
  renumber({ header, record: { file } }: Annotation<'yolo'>): string | null {
    if (file === undefined || header.names === this.#first) return file ?? null;
    const text = decode(file);
    const renumbered = text.replace(/^[ \t]*(\d+)(\.0*)?(?=\s)/gm, (_, no) =>
      String(this.numberOf(classNameOf(header.names, Number(no)))),
    );
    return renumbered === text ? file : renumbered;
  }
}

async function convert(
  job: Job,
  item: Item,
  annotation: Annotation | undefined,
  classes: Classes,
): Promise<string | undefined> {
  const drawing = await drawingOf(job, item, annotation);
  if (!drawing) return undefined;
  // A box around a crowd is not one object, and YOLO has no way to say "ignore this".
  const shapes = drawing.shapes.filter(({ crowd }) => !crowd);
  if (shapes.length < drawing.shapes.length)
    job.remark('a crowd, which YOLO cannot mark, is left out.', 'object', drawing.shapes.length - shapes.length);
  loseParts(job, shapes, ['keypoints', 'difficult']);
  const outlined = job.options.polygons ? 0 : shapes.filter(({ polygons }) => polygons).length;
  if (outlined > 0) job.remark('written as a box; add --polygons to write outlines.', 'object', outlined);
  return shapes
    .map((shape) => `${classes.numberOf(shape.label)} ${valuesOf(shape, drawing, job.options.polygons).join(' ')}\n`)
    .join('');
}

/** Cut to the picture, since Ultralytics drops a whole picture for one value outside 0 to 1. */
function valuesOf({ box, polygons }: Shape, { size }: Drawing, asOutline = false): number[] {
  const scaled = (points: number[]): number[] =>
    points.map((value, i) => Math.min(Math.max(value / (i % 2 === 0 ? size.width : size.height), 0), 1));
  const [left, top, , , right, bottom] = scaled(cornersOf(box)) as [number, number, number, number, number, number];
  const values = asOutline
    ? scaled(joinOutlines(polygons ?? [cornersOf(box)]))
    : [(left + right) / 2, (top + bottom) / 2, right - left, bottom - top];
  return values.map((value) => rounded(value, DECIMALS));
}

/** YOLO has one outline an object, so each further part hangs from the first by a line with no width. */
function joinOutlines([first = [], ...others]: number[][]): number[] {
  const home = first.slice(0, 2);
  return [
    ...first,
    ...others.flatMap((points) => [...home, ...points, ...points.slice(0, 2)]),
    ...(others.length > 0 ? home : []),
  ];
}

/** Without copies, Ultralytics reads whichever label file lies by the source's picture. */
function checkLabelsInPlace(picture: string, labels: string | null, isFromYolo: boolean): void {
  const path = usualLabelPath(picture.replaceAll('\\', '/'));
  const found = existsSync(path) ? readVerbatim(path) : null;
  if (found === labels) return;
  if (isFromYolo && found !== null)
    throw sourceChangedError(path, 'has changed, or its classes are numbered otherwise,');
  throw new UserError(
    'COPY_REQUIRED',
    `Ultralytics would look for labels at ${path}, and not find these.`,
    'Leave out --no-copy.',
  );
}
