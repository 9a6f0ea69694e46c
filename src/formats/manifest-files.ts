import { createReadStream, readdirSync, readFileSync, statSync } from 'node:fs';
import { join, relative, sep } from 'node:path';
import { createInterface } from 'node:readline';
import type { ZodType } from 'zod';
import { sha256 } from '../model/digest.js';
import { UserError } from '../model/errors.js';
import {
  MANIFEST_FILE,
  MANIFEST_FILES_FILE,
  MANIFEST_FORMAT,
  MANIFEST_FORMAT_VERSION,
  MANIFEST_HEADER_FILE,
  type ManifestHeader,
  type ManifestLine,
} from '../model/manifest.js';

const LINES_PER_BATCH = 2_000;
const OWN_FILES = new Set([MANIFEST_FILE, MANIFEST_HEADER_FILE, MANIFEST_FILES_FILE]);

/** The header in an export's folder. A newer format is refused before anything else is judged. */
export async function readManifestHeader(dir: string): Promise<ManifestHeader> {
  const file = existing(join(dir, MANIFEST_HEADER_FILE));
  const text = readFileSync(file, 'utf8');
  const header = parse(text, file) as Partial<ManifestHeader> | null;
  if (header?.format === MANIFEST_FORMAT && Number(header.formatVersion) > MANIFEST_FORMAT_VERSION) {
    throw new UserError(
      'NEWER_FORMAT',
      `${file} has format version ${header.formatVersion}, and this release reads up to ${MANIFEST_FORMAT_VERSION}.`,
      'Upgrade Unseen.',
    );
  }
  const { manifestHeaderSchema } = await import('./manifest-schema.js');
  return checked(manifestHeaderSchema, text, file);
}

/** The lines of a `manifest.jsonl`, checked, in batches, each with its text. */
export async function* readManifestText(file: string): AsyncGenerator<{ lines: ManifestLine[]; texts: string[] }> {
  const { manifestLineSchema } = await import('./manifest-schema.js');
  let batch = { lines: [] as ManifestLine[], texts: [] as string[] };
  let number = 0;
  for await (const text of createInterface({ input: createReadStream(existing(file)), crlfDelay: Infinity })) {
    number++;
    if (text === '') continue;
    batch.texts.push(text.trimStart());
    if (batch.lines.push(checked(manifestLineSchema, text, `${file}, line ${number}`)) < LINES_PER_BATCH) continue;
    yield batch;
    batch = { lines: [], texts: [] };
  }
  yield batch;
}

/** The lines of a `manifest.jsonl`, checked, in batches. */
export async function* readManifestLines(file: string): AsyncGenerator<ManifestLine[]> {
  for await (const { lines } of readManifestText(file)) yield lines;
}

/** The checksums of an export's other files, and the checksum of that list. */
export async function readOtherFiles(
  dir: string,
): Promise<{ files: [file: string, sha256: string][]; sha256: string }> {
  const path = existing(join(dir, MANIFEST_FILES_FILE));
  const { otherFileSchema } = await import('./manifest-schema.js');
  const texts = readFileSync(path, 'utf8').trim().split(/\r?\n/);
  const entries = texts.map((text, i) =>
    checked<{ file: string; sha256: string }>(otherFileSchema, text, `${path}, line ${i + 1}`),
  );
  return { files: entries.map((entry) => [entry.file, entry.sha256]), sha256: sha256(`${texts.join('\n')}\n`) };
}

/** Every file of an export but the manifest's own: relative, with forward slashes, sorted. Links are not followed. */
export function listExportFiles(dir: string): string[] {
  return readdirSync(dir, { recursive: true, withFileTypes: true })
    .filter((entry) => !entry.isDirectory())
    .map(({ parentPath, name }) => relative(dir, join(parentPath, name)).replaceAll(sep, '/'))
    .filter((file) => !OWN_FILES.has(file))
    .sort();
}

function existing(file: string): string {
  if (statSync(file, { throwIfNoEntry: false })?.isFile()) return file;
  throw new UserError(
    'NO_MANIFEST',
    `There is no ${file}.`,
    'Name a folder that `unseen export` or `unseen fix` wrote.',
  );
}

/** The value as written, with any fields that the schema does not know: checksums cover those too. */
function checked<Value>(schema: ZodType, text: string, where: string): Value {
  const value = parse(text, where);
  const [issue] = schema.safeParse(value).error?.issues ?? [];
  if (issue) throw damaged(where, `${issue.path.join('.')}: ${issue.message}`);
  return value as Value;
}

function parse(text: string, where: string): unknown {
  try {
    // Trimming also drops a byte order mark.
    return JSON.parse(text.trimStart());
  } catch (error) {
    throw damaged(where, (error as Error).message);
  }
}

function damaged(where: string, problem: string): UserError {
  return new UserError(
    'DAMAGED_MANIFEST',
    `${where} is damaged: ${problem}`,
    'Copy the export again, or export the split anew.',
  );
}
