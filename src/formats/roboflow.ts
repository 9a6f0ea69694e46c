import { join } from 'node:path';
import { valueFor } from '../model/batches.js';
import type { DeliveredRow, Delivery } from '../model/delivery.js';
import { UserError } from '../model/errors.js';
import { nameOf, withoutExtension } from '../model/file-names.js';
import type { Shape } from './annotations/annotation.js';
import { annotationFacts } from './annotations/annotation-facts.js';
import { type Picture, Reading } from './annotations/reading.js';
import { boxAround } from './annotations/shapes.js';
import { BadRows } from './bad-rows.js';
import type { DatasetSource } from './dataset-format.js';
import { findColumn } from './fields/map-columns.js';
import { readTable } from './table/read-table.js';

/** A picture's name in a file, with its objects or else its classes. */
type Statement = { name: string; shapes?: Shape[]; labels?: string[] };

/** Reads the Roboflow exports that are no other format: CreateML, TensorFlow CSV, multi-label CSV, oriented boxes. */
export function readRoboflow(source: DatasetSource, files: readonly string[]): Delivery {
  const reading = new Reading(source, source.path);
  const format = files.every((file) => nameOf(file) === '_classes.csv') ? 'roboflow-classes' : 'roboflow-boxes';
  return reading.deliver(format, { format: 'shapes', header: {} }, readPictures(reading, files));
}

async function* readPictures(reading: Reading, files: readonly string[]): AsyncGenerator<Picture> {
  const pictures = new Map<string, { row: DeliveredRow; shapes: Shape[]; labels?: string[] }>();
  const byStem = new Map(reading.media.map((path) => [withoutExtension(path), path]));
  for (const file of files) {
    reading.used.add(file);
    let statements: Statement[];
    if (file.endsWith('.csv')) statements = await readCsv(join(reading.root, file));
    else if (file.endsWith('.json')) statements = readCreateMl(await reading.text(file), file);
    else {
      const stem = withoutExtension(file).replace(/labelTxt\/(?=[^/]*$)/, 'images/');
      statements = [{ name: byStem.get(stem) ?? `${stem}.jpg`, shapes: await readOriented(reading, file) }];
    }
    for (const { name, shapes = [], labels } of statements) {
      const row = reading.locate(name, file);
      valueFor(pictures, row.facts.path!, () => ({ row, shapes: [], labels })).shapes.push(...shapes);
    }
  }
  for (const { row, shapes, labels } of pictures.values()) {
    Object.assign(
      row.facts,
      labels
        ? labels.length > 0 && { labels }
        : annotationFacts(
            shapes.map(({ label }) => label),
            shapes,
          ),
    );
    yield { row, partitions: [], record: labels ? undefined : { shapes } };
  }
}

async function readCsv(file: string): Promise<Statement[]> {
  const table = await readTable(file);
  const nameColumn = findColumn(table, 'filename');
  const boxColumns = file.endsWith('_classes.csv')
    ? []
    : ['class', 'xmin', 'ymin', 'xmax', 'ymax'].map((name) => findColumn(table, name));
  const [statements, bad]: [Statement[], BadRows] = [[], new BadRows(file)];
  for await (const batch of table.rows(bad)) {
    for (const { cells, line } of batch) {
      const name = cells[nameColumn]!;
      const [label, ...corners] = boxColumns.map((column) => cells[column]!);
      if (label === undefined)
        statements.push({ name, labels: table.columns.filter((_, i) => Number(cells[i]) === 1).sort() });
      else if (label === '') statements.push({ name });
      else if (corners.every((cell) => Number.isFinite(Number(cell || NaN)))) {
        statements.push({ name, shapes: [{ label, box: boxAround(corners.map(Number)) }] });
      } else
        bad.add(line, `the box is ${corners.join(' ')}`, 'Write xmin, ymin, xmax and ymax as numbers such as 12.5.');
    }
  }
  bad.throwIfAny();
  return statements;
}

interface CreateMlPicture {
  image: string;
  annotations: { label: string; coordinates: Record<'x' | 'y' | 'width' | 'height', number> }[];
}

/** CreateML gives a box by its centre. */
function readCreateMl(text: string, file: string): Statement[] {
  try {
    return (JSON.parse(text) as CreateMlPicture[]).map(({ image, annotations }) => ({
      name: image.trim(),
      shapes: annotations.map(({ label, coordinates: { x, y, width, height } }) => ({
        label: String(label),
        box: [x - width / 2, y - height / 2, width, height],
      })),
    }));
  } catch (cause) {
    const message = `${file} is not a CreateML list of pictures: ${(cause as Error).message}`;
    throw new UserError('BAD_ANNOTATIONS', message, 'Check that it is complete, or export it again.', { cause });
  }
}

/** Each line has four corners, a class and whether the object is difficult. */
async function readOriented(reading: Reading, file: string): Promise<Shape[]> {
  return (await reading.lines(file)).flatMap((line): Shape[] => {
    const [, numbers, label, difficult] = /^((?:-?[\d.]+\s+){8})(.+?)(?:\s+([012]))?$/.exec(line) ?? [];
    if (numbers === undefined || label === undefined) {
      if (!/^\w+:/.test(line)) reading.flaw(file, `"${line}" is not four corners and a class`);
      return [];
    }
    const corners = numbers.trim().split(/\s+/).map(Number);
    return [{ label, box: boxAround(corners), polygons: [corners], ...(Number(difficult) > 0 && { difficult: true }) }];
  });
}
