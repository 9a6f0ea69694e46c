import { chmodSync, existsSync, mkdirSync, readdirSync, readFileSync, statSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { UserError } from '../../model/errors.js';
import { CATALOG_FORMAT_VERSION, newerFormatError } from '../../model/revision.js';
import { replaceFile } from '../../stores/replace-file.js';

const MARKER = 'catalog.json';

export function isCatalogFolder(dir: string): boolean {
  return existsSync(join(dir, MARKER));
}

/** Makes the folder if need be: owner-only, since it holds identity keys and previews, and hidden from git. */
export function prepareCatalogFolder(dir: string): void {
  if (!isCatalogFolder(dir)) createFolder(dir);
  const { formatVersion } = JSON.parse(readFileSync(join(dir, MARKER), 'utf8')) as { formatVersion: number };
  if (formatVersion > CATALOG_FORMAT_VERSION) throw newerFormatError(dir, formatVersion);
}

function createFolder(dir: string): void {
  if (existsSync(dir) && holdsOtherFiles(dir)) {
    throw new UserError(
      'NOT_A_CATALOG',
      `${dir} exists and is not an Unseen catalog.`,
      'Give --catalog a new or empty folder, or an existing catalog.',
    );
  }
  mkdirSync(dir, { recursive: true });
  chmodSync(dir, 0o700);
  writeFileSync(join(dir, '.gitignore'), '*\n');
  replaceFile(join(dir, MARKER), `${JSON.stringify({ formatVersion: CATALOG_FORMAT_VERSION })}\n`);
}

/** A creation that was cut short, or is under way in another process, leaves only files of ours. */
function holdsOtherFiles(dir: string): boolean {
  if (!statSync(dir).isDirectory()) return true;
  const isOurs = (name: string): boolean =>
    name.startsWith(MARKER) || (name === '.gitignore' && '*\n'.startsWith(readFileSync(join(dir, name), 'utf8')));
  return !readdirSync(dir).every(isOurs) && !isCatalogFolder(dir);
}
