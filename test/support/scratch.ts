import { randomUUID } from 'node:crypto';
import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import { afterAll } from '@jest/globals';

const root = mkdtempSync(join(tmpdir(), 'unseen-test-'));
afterAll(() => rmSync(root, { recursive: true, force: true }));

/** A path that does not exist yet. Its name is unique, since on the services it names the catalog. */
export function scratchPath() {
  return join(root, randomUUID());
}

/** Writes files, given by relative path, into a folder. */
export function writeFiles(dir: string, files: Record<string, string | Uint8Array>) {
  mkdirSync(dir, { recursive: true });
  for (const [path, content] of Object.entries(files)) {
    mkdirSync(dirname(join(dir, path)), { recursive: true });
    writeFileSync(join(dir, path), content);
  }
  return dir;
}

/** A new folder called `name`, holding the files. */
export function aFolder(files: Record<string, string | Uint8Array> = {}, name = 'data') {
  return writeFiles(join(scratchPath(), name), files);
}

/** A new file called `name`. */
export function aFile(name: string, content: string | Uint8Array) {
  return join(aFolder({ [name]: content }), name);
}
