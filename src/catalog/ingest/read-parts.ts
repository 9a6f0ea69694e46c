import { basename, posix, relative, sep } from 'node:path';
import { setsOf } from '../../formats/annotations/collection-annotations.js';
import { readDataset } from '../../formats/read-dataset.js';
import { type DeliveredRow, type Delivery, emptyNotes, type ReadNotes } from '../../model/delivery.js';
import { UserError } from '../../model/errors.js';
import { usualPartition } from '../../model/partition.js';
import type { Catalog } from '../core/catalog.js';
import { commonFolder, type IngestPlan } from './plan-ingest.js';

/** Reads a plan's paths as one delivery, such as `train.csv` with `test.csv`, under the folder that holds them all. */
export async function readParts({ name, paths, options }: IngestPlan, { dir, checkPath }: Catalog): Promise<Delivery> {
  const parts: Delivery[] = [];
  for (const path of paths)
    parts.push(await readDataset(path, options, { catalogDir: dir, collection: name, checkPath }));
  const [first] = parts as [Delivery];
  if (parts.length === 1) return first;
  const other = parts.findIndex(({ format }) => format !== first.format);
  if (other !== -1) {
    throw new UserError(
      'MIXED_FORMATS',
      `${paths[0]} is ${first.format} and ${paths[other]} is ${parts[other]!.format}, but a collection has one format.`,
      'Leave out --collection, to ingest each as a collection of its own.',
    );
  }

  const root = commonFolder(parts.map((part) => part.root));
  const notes = emptyNotes();
  async function* rows(): AsyncGenerator<DeliveredRow[]> {
    for (const [i, part] of parts.entries()) {
      const folder = relative(root, part.root).replaceAll(sep, '/');
      const partition = usualPartition(basename(paths[i]!));
      for await (const batch of part.rows) {
        for (const row of batch) {
          if (row.facts.path !== undefined) row.facts.path = posix.join(folder, row.facts.path);
          row.partition ??= partition;
        }
        yield batch;
      }
      addNotes(notes, part.notes, folder);
    }
  }
  return { format: first.format, root, rows: rows(), notes };
}

function addNotes(notes: ReadNotes, part: ReadNotes, folder: string): void {
  Object.assign(notes.mapping, part.mapping);
  for (const skipped of part.skipped) notes.skipped.push({ ...skipped, path: posix.join(folder, skipped.path) });
  for (const [field, count] of Object.entries(part.blankKeys))
    notes.blankKeys[field] = (notes.blankKeys[field] ?? 0) + count;
  notes.warnings = [...new Set([...notes.warnings, ...part.warnings])];
  notes.unusedKeys.push(...part.unusedKeys);
  const sets = [...setsOf(notes), ...setsOf(part).map((set) => ({ ...set, folder }))];
  if (sets.length > 0) notes.formatDetail = sets;
}
