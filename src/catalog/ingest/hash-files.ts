import { statSync } from 'node:fs';
import { join } from 'node:path';
import { setImmediate as yieldToOthers } from 'node:timers/promises';
import { digestFile } from '../../media/file-digest.js';
import type { DeliveredRow, ReadNotes, Skipped } from '../../model/delivery.js';
import { countOf, listOf } from '../../model/phrases.js';
import type { JobOptions } from '../../model/progress.js';
import type { DigestCache } from '../../stores/digest-cache.js';

export const FILES_BETWEEN_PAUSES = 64;

const COMMON_PICTURE_NAME = /\.(jpe?g|png|gif|webp|bmp|tiff?)$/i;
/** Any of them will do, since a picture is often saved under another format's extension. */
const PICTURE_SIGNATURE = /^(\xff\xd8|\x89PNG|GIF8|RIFF|BM|II[*+]|MM.[*+]|.{4}ftyp|P[1-7]\s)/s;

/**
 * Sets `sha256` and `bytes` on each row whose file is on disk. A file that cannot be opened is noted as skipped.
 *
 * @returns the files that plainly hold no picture. They stay assets, which the scan will list as unreadable.
 */
export async function hashFiles(
  rows: readonly DeliveredRow[],
  { root, notes, cache }: { root: string; notes: ReadNotes; cache: DigestCache },
  { onProgress, signal }: JobOptions,
): Promise<Skipped[]> {
  const files = rows.filter((row) => row.onDisk);
  const damaged: Skipped[] = [];
  const misdeclared: string[] = [];
  for (const [done, row] of files.entries()) {
    if (done % FILES_BETWEEN_PAUSES === 0) {
      onProgress?.({ stage: 'Reading files', done, total: files.length });
      await yieldToOthers();
      signal?.throwIfAborted();
    }
    const { facts } = row;
    const path = facts.path!;
    try {
      const { sha256, bytes, damage } = await hashFile(join(root, path), cache);
      if (damage) damaged.push({ path, reason: damage, unread: true });
      if (facts.sha256 !== undefined && facts.sha256 !== sha256) misdeclared.push(path);
      facts.sha256 = sha256;
      facts.bytes = bytes;
    } catch (error) {
      row.onDisk = false;
      const { code, message } = error as NodeJS.ErrnoException;
      notes.skipped.push({ path, reason: `cannot be read (${code ?? message})`, unread: true });
    }
  }
  if (files.length > 0) onProgress?.({ stage: 'Reading files', done: files.length, total: files.length });
  cache.save();
  if (misdeclared.length > 0) {
    notes.warnings.push(
      `The declared sha256 is not that of the file on disk for ${countOf(misdeclared.length, 'file')}: ` +
        `${listOf(misdeclared.sort())}. The files' own checksums are used.`,
    );
  }
  return damaged;
}

/** A file's checksum and size, from the cache if it has not changed, and what is plainly wrong with it. */
export async function hashFile(
  path: string,
  cache: DigestCache,
): Promise<{ sha256: string; bytes: number; damage?: string }> {
  const stats = statSync(path);
  // Reading a pipe or a device would never end.
  if (!stats.isFile()) throw new Error('not a regular file');
  const known = cache.get(path, stats);
  if (known) return { sha256: known, bytes: stats.size };
  const { sha256, bytes, signature } = await digestFile(path);
  if (bytes === 0) return { sha256, bytes, damage: 'the file is empty' };
  if (COMMON_PICTURE_NAME.test(path) && !PICTURE_SIGNATURE.test(signature)) {
    return { sha256, bytes, damage: 'the file does not hold a picture' };
  }
  cache.set(path, stats, sha256);
  return { sha256, bytes };
}
