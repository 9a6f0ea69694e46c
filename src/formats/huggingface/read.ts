import { join } from 'node:path';
import picomatch from 'picomatch';
import { parseDocument } from 'yaml';
import { valueFor } from '../../model/batches.js';
import type { DeliveredRow, Delivery } from '../../model/delivery.js';
import { extensionOf, folderOf } from '../../model/file-names.js';
import { isFold, normalisePartition } from '../../model/partition.js';
import type { MetadataRow } from '../annotations/annotation.js';
import { annotationFacts } from '../annotations/annotation-facts.js';
import { isJsonObject, type JsonObject, parseJson } from '../annotations/json.js';
import { partitionsOf } from '../annotations/listed-partitions.js';
import { type Picture, Reading } from '../annotations/reading.js';
import { fieldsReader, isSplitField } from '../annotations/row-fields.js';
import { objectsIn } from '../coco/content.js';
import type { DatasetSource } from '../dataset-format.js';
import { parseList } from '../fields/cells.js';
import { fieldSpelt } from '../fields/field-names.js';
import { partitionInPath, readLayout } from '../folder/layout.js';
import { readTable } from '../table/read-table.js';
import type { Table, TableRow } from '../table/table.js';
import { readLines } from '../table/text.js';
import { isLinkColumn, isMaskColumn, isOurGroup, objectLabelsOf } from './metadata.js';

/** Reads a Hugging Face imagefolder or videofolder whose examples are the rows of its metadata files. */
export function readHuggingFace(source: DatasetSource, metadataFiles: readonly string[]): Delivery {
  const reading = new Reading(source, source.path);
  return reading.deliver('huggingface', { format: 'huggingface', header: {} }, readPictures(reading, metadataFiles));
}

async function* readPictures(reading: Reading, metadataFiles: readonly string[]): AsyncGenerator<Picture> {
  const examples = new Map<string, { row: DeliveredRow; rows: MetadataRow[]; labels: Set<string> }>();
  for (const file of metadataFiles) {
    reading.used.add(file);
    const table = await readTable(join(reading.root, file));
    const links = table.columns.filter(isLinkColumn);
    const own = links.every(isMaskColumn) ? links : links.filter((column) => !isMaskColumn(column));
    // Splits often number their rows alike, so an `id` is taken for one only where other rows refer to it.
    const hasParents = table.columns.some((column) => fieldSpelt(column)?.field === 'derived_from');
    const columns = table.columns.map((name, i) => (isOurGroup(table.sample[0]?.cells[i]) ? '' : name));
    const fields = await fieldsReader({ ...table, columns }, reading.source, {
      path: own[0],
      ...(!hasParents && { id: '' }),
    });
    const cellsOf = await typedCells(table);
    for await (const batch of table.rows(fields.bad)) {
      for (const line of batch) {
        const metadata: MetadataRow = { cells: cellsOf(line), files: Object.create(null) };
        const assets: DeliveredRow[] = [];
        for (const column of links) {
          const cell = line.cells[table.columns.indexOf(column)]!;
          for (const name of (parseList(cell) ?? [cell]).filter(Boolean)) {
            const row = reading.locate(name, file);
            const isMask = !own.includes(column);
            metadata.files[name] =
              isMask && row.onDisk ? await reading.companion(row.facts.path!) : { path: row.facts.path! };
            if (!isMask) assets.push(row);
          }
        }
        if (assets.length === 0) fields.bad.add(line.line, `${own[0]} is empty`, 'Name the file, or delete the row.');
        for (const row of assets) {
          const example = valueFor(examples, row.facts.path!, () => ({ row, rows: [], labels: new Set<string>() }));
          example.rows.push(metadata);
          fields.describe(example.row, line);
          for (const label of example.row.facts.labels ?? []) example.labels.add(label);
          if (assets.length === 1) continue;
          // The files of one example, such as a pair, can only be in one partition.
          const target = `${reading.source.collection}/${assets[0]!.facts.path}`;
          example.row.links = [
            ...(example.row.links ?? []),
            { kind: 'source', target, origin: { type: 'FILE', source: file }, row: line.line },
          ];
        }
      }
    }
    fields.bad.throwIfAny();
  }

  const declared = await declaredSplits(reading);
  const layout = readLayout([...examples.keys()]);
  for (const [path, { row, rows, labels }] of examples) {
    const facts = annotationFacts(
      rows.flatMap(({ cells }) => objectLabelsOf(cells)),
      rows.map(contentOf),
    );
    for (const label of facts.labels ?? []) labels.add(label);
    Object.assign(row.facts, facts, labels.size > 0 && { labels: [...labels].sort() });
    for (const name in row.facts.attributes)
      if (name === 'objects' || isLinkColumn(name)) delete row.facts.attributes[name];
    const byFolder = layout.get(folderOf(path))?.partition ?? partitionInPath(path);
    const partitions = declared(path);
    yield {
      row,
      partitions: partitions.length > 0 || byFolder === undefined ? partitions : [byFolder],
      record: { rows },
    };
  }
}

function contentOf({ cells, files }: MetadataRow): unknown {
  const says = ([name, value]: [string, unknown]): boolean =>
    !isLinkColumn(name) && !isSplitField(name) && value !== null && !isOurGroup(value);
  return [
    Object.fromEntries(Object.entries(cells).filter(says)),
    ...Object.values(files).flatMap(({ sha256 }) => sha256 ?? []),
  ];
}

/** A row's cells with the types that the loader would give them, except that `007` stays text. */
async function typedCells({ file, columns, rows }: Table): Promise<(row: TableRow) => JsonObject> {
  if (extensionOf(file) === 'jsonl') {
    const texts = new Map((await readLines(file)).map(({ line, text }) => [line, text]));
    return ({ line }) => parseJson(texts.get(line)!);
  }
  const typed =
    extensionOf(file) === 'parquet'
      ? /^(-?(0|[1-9]\d{0,14})(\.\d+)?(e[+-]?\d+)?|true|false|\{".*\}|\[.*\])$/s
      : /^-?(0|[1-9]\d{0,14})(\.\d+)?$/;
  const isTyped = columns.map(() => true);
  for await (const batch of rows()) {
    for (const { cells } of batch)
      for (const [i, cell] of cells.entries()) isTyped[i] &&= cell === '' || (typed.test(cell) && isJson(cell));
  }
  const typedCell = (cell: string, i: number): unknown => (cell === '' ? null : isTyped[i] ? JSON.parse(cell) : cell);
  return ({ cells }) =>
    Object.fromEntries(cells.map((cell, i) => [columns[i], typedCell(cell, i)]).filter(([name]) => name !== ''));
}

function isJson(text: string): boolean {
  try {
    JSON.parse(text);
    return true;
  } catch {
    return false;
  }
}

/** The splits that the README's front matter puts a file in. Of several configurations, the folds count, or else the default one. */
async function declaredSplits(reading: Reading): Promise<(path: string) => string[]> {
  const readme = reading.listing.others.includes('README.md') ? await reading.text('README.md') : '';
  const matter = parseDocument(/^---\n(.*?)\n---/s.exec(readme)?.[1] ?? '');
  const front: unknown = matter.errors.length === 0 ? matter.toJS() : undefined;
  const configs = objectsIn(isJsonObject(front) ? front.configs : undefined);
  const folds = configs.filter(({ config_name: name }) => isFold(String(name)));
  const usual = configs.find((each) => each.default === true || each.config_name === 'default') ?? configs[0] ?? {};
  const splits = (folds.length > 0 ? folds : [usual]).flatMap(({ config_name: name, data_files: files }) =>
    objectsIn(files).map(({ split, path }) => ({
      partition: normalisePartition(String(split)),
      fold: folds.length > 0 ? String(name) : undefined,
      matches: picomatch([path].flat().map(String).filter(Boolean)),
    })),
  );
  return (path) => partitionsOf(splits.filter(({ matches }) => matches(path)));
}
