import { existsSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { digestFile } from '../../media/file-digest.js';
import type { AssetFacts } from '../../model/asset.js';
import { batchesOf, groupBy, valueFor } from '../../model/batches.js';
import { PRESET_CLAIMS } from '../../model/claim.js';
import { type DeliveredLink, type DeliveredRow, type Delivery, ROWS_PER_BATCH } from '../../model/delivery.js';
import { MANIFEST_FILE, MANIFEST_HEADER_FILE, type ManifestLine } from '../../model/manifest.js';
import { isFold, normalisePartition, usualPartition } from '../../model/partition.js';
import { countOf, listOf } from '../../model/phrases.js';
import type { DatasetFormat, DatasetSource } from '../dataset-format.js';
import { findColumn } from '../fields/map-columns.js';
import { IMAGE_FOLDER } from '../folder/image-folder.js';
import { readManifestHeader, readManifestLines } from '../manifest-files.js';
import { readTable } from '../table/read-table.js';
import { asCsvText, CSV_FILE } from '../writing/csv.js';
import { UNLISTED_FOLDER } from '../writing/job.js';
import { groupLinks } from './group-links.js';
import { ManifestLineage } from './lineage.js';

const OWN_FILE = /^(manifest\.(files\.)?jsonl|manifest\.header\.json|assets\.csv|croissant\.json|fold\d+_\w+\.txt)$/;

/**
 * Reads an export, or a manifest alone. Partitions and annotations are what the files say now, as a trainer would find
 * them; the manifest adds the lineage. Copied files get IDs of their own, so that they never alter their originals.
 *
 * @param formats those that the export's other files may be in.
 */
export async function readExport(source: DatasetSource, formats: readonly DatasetFormat[]): Promise<Delivery> {
  const root = source.isFolder ? source.path : dirname(source.path);
  source.checkPath?.(join(root, MANIFEST_HEADER_FILE));
  const header = existsSync(join(root, MANIFEST_HEADER_FILE)) ? await readManifestHeader(root) : undefined;
  if (header?.weakerClaim)
    source.notes.warnings.push(`This split was made under a weaker claim. ${header.weakerClaim}`);
  const lines: ManifestLine[] = [];
  for await (const batch of readManifestLines(source.isFolder ? join(root, MANIFEST_FILE) : source.path))
    lines.push(...batch);

  const listed = source.isFolder ? await readCsvPartitions(join(root, CSV_FILE)) : undefined;
  const partitionsOf = ({ id, partition, alsoIn = [] }: ManifestLine): string[] =>
    listed?.get(asCsvText(id).trim()) ?? (partition === null ? [] : [partition, ...alsoIn]);
  const files = lines.some(({ file }) => file !== undefined)
    ? await readFiles({ ...source, path: root, isFolder: true }, formats)
    : undefined;
  const copies = files ? await matchCopies(files, lines) : new Map<DeliveredRow, ManifestLine | undefined>();
  const records =
    !files || listed ? lines.filter((line) => line.file === undefined && partitionsOf(line).length > 0) : [];

  const names = new Map(records.map(({ id }) => [id, id]));
  for (const [row, line] of copies) if (line) names.set(line.id, row.facts.path!);
  const nameOf = (id: string): string | undefined => names.get(id);
  const lineage = new ManifestLineage(lines, nameOf);
  const ofGroup = groupLinks(lines, {
    claim: header?.claim ?? PRESET_CLAIMS.at(-1)!,
    collection: source.collection,
    linksOf: (id) => lineage.linksOf(id),
    nameOf,
  });
  const linksOf = ({ id, group }: ManifestLine): DeliveredLink[] =>
    lineage.linksOf(id).concat(ofGroup.get(group) ?? []);
  const isPlain = files?.format === 'imagefolder';
  function* rows(): Generator<DeliveredRow> {
    for (const [row, line] of copies) {
      if (!line) yield row;
      else
        for (const partition of placesOf(row, line))
          yield { ...copyOf(row, line, isPlain), partition, links: linksOf(line) };
    }
    for (const line of records) {
      for (const partition of partitionsOf(line))
        yield { id: line.id, facts: recordOf(line), partition, links: linksOf(line) };
    }
  }
  /** A name such as `test2` does not survive every format, and in a plain folder the path says no more than the line. */
  function placesOf(row: DeliveredRow, line: ManifestLine): (string | undefined)[] {
    if (row.facts.path !== line.file || line.partition === null) return [row.partition];
    if (listed) return partitionsOf(line);
    const isUsual = usualPartition(line.partition) !== undefined || isFold(line.partition);
    return [
      isPlain || row.partition === undefined || (!isUsual && row.partition !== 'train')
        ? line.partition
        : row.partition,
    ];
  }

  const strangers = [...copies].flatMap(([{ facts, onDisk }, line]) => (line || !onDisk ? [] : facts.path!));
  if (strangers.length > 0) {
    const count = countOf(strangers.length, 'file is', 'files are');
    source.notes.warnings.push(`${count} not in the manifest, which gives them no lineage: ${listOf(strangers, 3)}.`);
  }
  source.notes.skipped = source.notes.skipped.filter(({ path }) => !OWN_FILE.test(path));
  const delivery = { format: listed ? 'table' : (files?.format ?? 'manifest'), root, notes: source.notes };
  return {
    ...delivery,
    rows: batchesOf(rows(), ROWS_PER_BATCH),
    ...(strangers.length === 0 && { lineageComplete: true }),
  };
}

async function readFiles(source: DatasetSource, formats: readonly DatasetFormat[]): Promise<Delivery> {
  for (const format of formats) if (await format.recognise(source)) return format.read(source);
  return IMAGE_FOLDER.read(source);
}

/** Each row with its line: by its path, or where the file was moved or copied, by its bytes. */
async function matchCopies(
  { rows, root }: Delivery,
  lines: readonly ManifestLine[],
): Promise<Map<DeliveredRow, ManifestLine | undefined>> {
  const byFile = new Map(
    lines.flatMap((line) => (line.file === undefined ? [] : [[line.file.normalize(), line] as const])),
  );
  let bySha256: Map<string | null, ManifestLine[]> | undefined;
  const copies = new Map<DeliveredRow, ManifestLine | undefined>();
  for await (const batch of rows) {
    for (const row of batch) {
      let line = byFile.get(row.facts.path!.normalize());
      if (!line && row.onDisk) {
        bySha256 ??= groupBy(lines, ({ sha256 }) => sha256);
        line = bySha256.get((await digestFile(join(root, row.facts.path!))).sha256)?.[0];
      }
      copies.set(row, line);
    }
  }
  return copies;
}

function sharedFacts({ type, augmented, capturedAt, labelledAt, license, consent }: ManifestLine): AssetFacts {
  return withoutUnknowns({ type, augmented, capturedAt, labelledAt, license, consent });
}

function withoutUnknowns(facts: AssetFacts): AssetFacts {
  for (const field of Object.keys(facts) as (keyof AssetFacts)[]) if (facts[field] === undefined) delete facts[field];
  return facts;
}

/** In a plain folder the manifest has the labels, which a folder's name may spell otherwise or not at all. */
function copyOf({ facts, onDisk }: DeliveredRow, line: ManifestLine, isPlain: boolean): DeliveredRow {
  const copy = { ...facts, ...sharedFacts(line), ...(!onDisk && { type: facts.type }) };
  if (isPlain && facts.path === line.file) {
    copy.labels = line.labels.length > 0 ? line.labels : undefined;
    if (facts.path!.startsWith(`${UNLISTED_FOLDER}/`)) copy.unlisted = true;
  }
  return { facts: withoutUnknowns(copy), onDisk };
}

function recordOf(line: ManifestLine): AssetFacts {
  const { path, sha256, labels, labelCounts, annotationHash, contentHash } = line;
  const own = {
    path,
    sha256: sha256 ?? undefined,
    labels: labels.length > 0 ? labels : undefined,
    labelCounts,
    annotationHash,
    contentHash,
  };
  return withoutUnknowns({ ...sharedFacts(line), ...own, type: 'RECORD' });
}

/** By ID, the partitions in a CSV export's table, which is what its users train from and may have edited. */
async function readCsvPartitions(file: string): Promise<Map<string, string[]> | undefined> {
  if (!existsSync(file)) return undefined;
  const table = await readTable(file);
  const [id, split] = [findColumn(table, 'id'), findColumn(table, 'split')];
  const partitions = new Map<string, string[]>();
  for await (const batch of table.rows()) {
    for (const { cells } of batch) valueFor(partitions, cells[id]!, () => []).push(normalisePartition(cells[split]!));
  }
  return partitions;
}
