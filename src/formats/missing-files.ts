import { existsSync } from 'node:fs';
import { resolve } from 'node:path';
import type { ReadNotes, Skipped } from '../model/delivery.js';
import { sortedDistinct } from '../model/order.js';
import { leavesRoot } from './folder/file-finder.js';

const MOST_PATHS_TRIED = 100;

/** A table none of whose files is here is a table of records. Where some are, the others went unchecked. */
export function noteMissingFiles(missing: string[], found: number, root: string, notes: ReadNotes): void {
  const isElsewhere = (path: string): boolean => leavesRoot(path) && existsSync(resolve(root, path));
  if (found > 0 || missing.slice(0, MOST_PATHS_TRIED).some(isElsewhere)) {
    const skip = (path: string): Skipped => ({
      path,
      reason: isElsewhere(path)
        ? "outside the table's folder; give the folder that holds it, with --table"
        : 'not on disk',
      unread: true,
    });
    notes.skipped = notes.skipped.concat(sortedDistinct(missing).map(skip));
  } else if (missing.length > 0) {
    notes.warnings.push(
      `None of the files named, such as ${missing.sort()[0]}, is in ${root}, so no pixels are compared. If they are elsewhere, give their folder, with --table.`,
    );
  }
}
