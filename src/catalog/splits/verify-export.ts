import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { readManifestHeader, readManifestText } from '../../formats/manifest-files.js';
import { increment } from '../../model/counting.js';
import { isSha256 } from '../../model/digest.js';
import { UserError } from '../../model/errors.js';
import { MANIFEST_FILE, MANIFEST_HEADER_FILE, type ManifestHeader } from '../../model/manifest.js';
import { countOf, formatCount } from '../../model/phrases.js';
import type { JobOptions } from '../../model/progress.js';
import { headerDigest, ManifestDigest } from '../../splitting/manifest/checksums.js';
import { CrossingFinder } from '../../splitting/manifest/crossings.js';
import { checkFiles } from './verify-files.js';

export interface VerifyOptions extends JobOptions {
  /** A checksum that you hold from elsewhere: the split's, or one partition's. */
  expect?: string;
}

export interface Problem {
  check: 'manifest' | 'checksum' | 'expected' | 'crossing' | 'file';
  message: string;
}

export interface Verification {
  valid: boolean;
  /** Null if it cannot be read. */
  header: ManifestHeader | null;
  /** Files whose bytes were hashed. */
  filesChecked: number;
  /** The first few of each check; `problemCount` counts them all. */
  problems: Problem[];
  problemCount: number;
  /** What the verdict does not cover, or rests on. */
  notes: string[];
}

const MOST_PROBLEMS_PER_CHECK = 50;

/**
 * Checks an export without a catalog: every checksum, and that nothing crosses a boundary which its claim binds.
 * A damaged export is a result, not a refusal. A folder with no manifest, or a newer one, is refused.
 */
export async function verifyExport(dir: string, options: VerifyOptions = {}): Promise<Verification> {
  const expected = options.expect
    ?.trim()
    .toLowerCase()
    .replace(/^sha256:/, '');
  if (expected !== undefined && !isSha256(expected)) {
    throw new UserError(
      'INVALID_CHECKSUM',
      `"${options.expect}" is not a checksum.`,
      'Give all 64 hexadecimal digits.',
    );
  }
  const result: Verification = {
    valid: false,
    header: null,
    filesChecked: 0,
    problems: [],
    problemCount: 0,
    notes: [],
  };
  const counts = new Map<Problem['check'], number>();
  const report = (check: Problem['check'], message: string): void => {
    if (increment(counts, check) <= MOST_PROBLEMS_PER_CHECK) result.problems.push({ check, message });
    result.problemCount++;
  };
  try {
    const header = await readManifestHeader(dir);
    result.header = header;
    const files = await checkLines(dir, header, report);
    result.notes.push(...notesOn(header, files.size), ...checkExpected(header, expected, report));
    const { checked, notes } = await checkFiles(dir, header, files, (message) => report('file', message), options);
    result.filesChecked = checked;
    result.notes.push(...notes);
  } catch (error) {
    const isExport = [MANIFEST_FILE, MANIFEST_HEADER_FILE].some((file) => existsSync(join(dir, file)));
    if (!(error instanceof UserError) || error.code === 'NEWER_FORMAT' || !isExport) throw error;
    report('manifest', error.message);
  }
  return { ...result, valid: result.problemCount === 0 };
}

type Report = (check: Problem['check'], message: string) => void;

/** @returns the SHA-256 that each asset's file should have. */
async function checkLines(dir: string, header: ManifestHeader, report: Report): Promise<Map<string, string | null>> {
  const digest = new ManifestDigest();
  const finder = new CrossingFinder(header.claim);
  const files = new Map<string, string | null>();
  let [assets, excluded, lastId] = [0, 0, undefined as string | undefined];
  for await (const { lines, texts } of readManifestText(join(dir, MANIFEST_FILE))) {
    digest.add(lines, texts);
    for (const line of lines) {
      if (lastId !== undefined && line.id <= lastId) report('manifest', `${line.id} is listed twice, or out of order.`);
      lastId = line.id;
      assets++;
      if (line.partition === null) excluded++;
      if (line.file !== undefined) files.set(line.file, line.sha256);
      finder.add(line);
    }
  }

  if (headerDigest(header) !== header.headerSha256) report('checksum', `${MANIFEST_HEADER_FILE} has been changed.`);
  if (digest.manifestSha256() !== header.manifestSha256) report('checksum', `${MANIFEST_FILE} has been changed.`);
  if (digest.checksum(header) !== header.checksum)
    report('checksum', "The split's checksum is not the one in the header.");
  if (assets !== header.assets || excluded !== header.excludedAssets) {
    const stated = `${formatCount(header.assets)} and ${formatCount(header.excludedAssets)}`;
    report(
      'manifest',
      `There are ${countOf(assets, 'line')}, ${formatCount(excluded)} excluded; the header says ${stated}.`,
    );
  }
  for (const name of new Set([...header.partitions.map((each) => each.name), ...digest.partitionNames()])) {
    const [found, stated] = [digest.partition(name), header.partitions.find((each) => each.name === name)];
    if (found.checksum === stated?.checksum && found.assets === stated.assets) continue;
    report('checksum', `The partition ${name} does not hold what the header says.`);
  }
  for (const { a, b, cause } of finder.crossings()) {
    report('crossing', `${a.id} is in ${a.partition} and ${b.id} in ${b.partition}, yet ${cause}.`);
  }
  return files;
}

/** The header's checksums have been recomputed by now, so agreeing with them is agreeing with the content. */
function checkExpected(header: ManifestHeader, expected: string | undefined, report: Report): string[] {
  if (expected === undefined) {
    return ['This shows that the export agrees with itself. To know that it is the one meant, add --expect CHECKSUM.'];
  }
  if (expected === header.checksum) return [];
  if (expected === header.manifestSha256)
    return [`The expected checksum is that of ${MANIFEST_FILE}, without its header.`];
  const partition = header.partitions.find(({ checksum }) => checksum === expected);
  if (partition) return [`The expected checksum is that of the partition ${partition.name}, and vouches for no other.`];
  const why = expected === header.redactedFrom ? ' The header says that it was, until something in it was erased.' : '';
  report('expected', `The split's checksum is ${header.checksum}, not ${expected}.${why}`);
  return [];
}

function notesOn({ split, waivers, weakerClaim, redactedFrom }: ManifestHeader, files: number): string[] {
  return [
    split.state !== 'FROZEN' && 'The split was not frozen when it was exported, so no audit stands behind it.',
    waivers.length > 0 && `It was frozen with waivers for ${waivers.join(', ')}.`,
    weakerClaim,
    redactedFrom && 'Something was erased from it after it was frozen.',
    files === 0 && "The export holds no assets' files, so their bytes were not checked.",
  ].filter((note) => typeof note === 'string');
}
