import { createWriteStream } from 'node:fs';
import { mkdir, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { pipeline } from 'node:stream/promises';
import { listExportFiles } from '../../formats/manifest-files.js';
import { digestFile } from '../../media/file-digest.js';
import { sha256 } from '../../model/digest.js';
import { MANIFEST_FILE, MANIFEST_FILES_FILE, MANIFEST_HEADER_FILE, type ManifestHeader } from '../../model/manifest.js';
import type { SplitContents } from './contents.js';
import { type FileOf, Manifest } from './manifest.js';

/** So that the next lines are made while these are written. */
const WRITE_AHEAD_BYTES = 4 * 2 ** 20;

export interface WriteManifestOptions {
  fileOf?: FileOf;
  /** Runs between the lines and the header, for a file that must quote the manifest's SHA-256. */
  afterLines?: (manifestSha256: string) => Promise<void> | void;
}

/** Writes a manifest into an export's folder, last: it also records the checksum of every other file that is there. */
export async function writeManifest(
  dir: string,
  contents: SplitContents,
  { fileOf, afterLines }: WriteManifestOptions = {},
): Promise<ManifestHeader> {
  await mkdir(dir, { recursive: true });
  const manifest = new Manifest(contents, fileOf);
  await pipeline(manifest.text(), createWriteStream(join(dir, MANIFEST_FILE), { highWaterMark: WRITE_AHEAD_BYTES }));
  await afterLines?.(manifest.manifestSha256());

  const assetFiles = new Set(fileOf ? contents.entries.map(({ asset }) => fileOf(asset)) : []);
  let others = '';
  for (const file of listExportFiles(dir)) {
    if (!assetFiles.has(file))
      others += `${JSON.stringify({ file, sha256: (await digestFile(join(dir, file))).sha256 })}\n`;
  }
  if (others) await writeFile(join(dir, MANIFEST_FILES_FILE), others);
  const header = manifest.header(others ? sha256(others) : undefined);
  await writeFile(join(dir, MANIFEST_HEADER_FILE), `${JSON.stringify(header, null, 2)}\n`);
  return header;
}
