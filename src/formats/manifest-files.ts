import { createReadStream, readdirSync, readFileSync, statSync } from 'node:fs';
import { join, relative, sep } from 'node:path';
import { createInterface } from 'node:readline';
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
  const header = parse(readFileSync(file, 'utf8'), file) as Partial<ManifestHeader> | null;
  if (header?.format === MANIFEST_FORMAT && Number(header.formatVersion) > MANIFEST_FORMAT_VERSION) {
    throw new UserError(
      'NEWER_FORMAT',
      `${file} has format version ${header.formatVersion}, and this release reads up to ${MANIFEST_FORMAT_VERSION}.`,
      'Upgrade Unseen.',
    );
  }
  const { manifestHeaderSchema } = await import('./manifest-schema.js');
  const [issue] = manifestHeaderSchema.safeParse(header).error?.issues ?? [];
  if (issue) throw damaged(file, `${issue.path.join('.')}: ${issue.message}`);
  return header as ManifestHeader;
}

/** The lines of a `manifest.jsonl`, checked, in batches, each with its text. */
export async function* readManifestText(file: string): AsyncGenerator<{ lines: ManifestLine[]; texts: string[] }> {
  const { manifestLineSchema } = await import('./manifest-schema.js');
  let batch = { lines: [] as ManifestLine[], texts: [] as string[] };
  let number = 0;
  for await (const text of createInterface({ input: createReadStream(existing(file)), crlfDelay: Infinity })) {
    const where = `${file}, line ${++number}`;
    if (text === '') continue;
    const line = parse(text, where);
    const [issue] = manifestLineSchema.safeParse(line).error?.issues ?? [];
    if (issue) throw damaged(where, `${issue.path.join('.')}: ${issue.message}`);
    batch.texts.push(text.trimStart());
    if (batch.lines.push(line as ManifestLine) < LINES_PER_BATCH) continue;
    yield batch;
    batch = { lines: [], texts: [] };
  }
  yield batch;
}

/** The lines of a `manifest.jsonl`, checked, in batches. */
export async function* readManifestLines(file: string): AsyncGenerator<ManifestLine[]> {
  for await (const { lines } of readManifestText(file)) yield lines;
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
