import { existsSync, statSync } from 'node:fs';
import { join, sep } from 'node:path';
import { mediaTypeOf } from '../../formats/folder/media-types.js';
import { listExportFiles, readOtherFiles } from '../../formats/manifest-files.js';
import { digestFile } from '../../media/file-digest.js';
import { MANIFEST_FILES_FILE, type ManifestHeader } from '../../model/manifest.js';
import { countOf, listOf } from '../../model/phrases.js';
import type { JobOptions } from '../../model/progress.js';

/** A further file of these kinds could be trained on. A trainer's cache is harmless. */
const ANNOTATION_FILE = /\.(txt|xml|json|jsonl|csv|tsv|yaml|yml|parquet)$/i;
const HIDDEN = /(^|\/)(\.|__MACOSX\/)/;
/** What macOS adds beside each file that it copies. It has a picture's name and holds none. */
const APPLE_DOUBLE = /(^|\/)(\._|__MACOSX\/)/;

/**
 * Compares an export's files with their checksums, and looks for files that it should not have. Only files found in the
 * folder are read, so no path in a manifest leads outside it.
 */
export async function checkFiles(
  dir: string,
  header: ManifestHeader,
  assetFiles: ReadonlyMap<string, string | null>,
  report: (message: string) => void,
  { onProgress, signal }: JobOptions,
): Promise<{ checked: number; notes: string[] }> {
  const others = header.filesSha256 === undefined ? undefined : await readOtherFiles(dir);
  if (others?.sha256 !== header.filesSha256) report(`${MANIFEST_FILES_FILE} has been changed.`);
  // Some file systems and archives respell accents.
  const found = new Map(listExportFiles(dir).map((file) => [file.normalize(), file]));
  const wanted = [...assetFiles, ...(others?.files ?? [])];
  let checked = 0;
  for (const [done, [file, sha256]] of wanted.entries()) {
    signal?.throwIfAborted();
    const path = found.has(file.normalize()) && join(dir, found.get(file.normalize())!);
    if (!path || !statSync(path, { throwIfNoEntry: false })?.isFile()) report(`${file} is missing.`);
    else if (sha256 !== null) {
      if ((await digestFile(path)).sha256 !== sha256) report(`${file} has been changed.`);
      checked++;
    }
    onProgress?.({ stage: 'Checking files', done: done + 1, total: wanted.length });
  }

  for (const [file] of wanted) found.delete(file.normalize());
  const harmless: string[] = [];
  for (const file of found.values()) {
    if (couldBeTrainedOn(dir, file)) report(`${file} is not in the manifest.`);
    else harmless.push(file);
  }
  const notes =
    harmless.length > 0 ? [`Ignored ${countOf(harmless.length, 'other file')}: ${listOf(harmless, 3)}.`] : [];
  return { checked, notes };
}

/** Loaders such as torchvision's take hidden pictures too, and follow a link to a folder. */
function couldBeTrainedOn(dir: string, file: string): boolean {
  if (mediaTypeOf(file)) return !APPLE_DOUBLE.test(file);
  return !HIDDEN.test(file) && (ANNOTATION_FILE.test(file) || existsSync(join(dir, file, sep)));
}
