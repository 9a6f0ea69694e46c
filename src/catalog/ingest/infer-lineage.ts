import { partitionInName } from '../../formats/folder/layout.js';
import { roboflowSource } from '../../formats/names/file-name.js';
import { valueFor } from '../../model/batches.js';
import type { DeliveredRow, Delivery, ReadOptions } from '../../model/delivery.js';
import { folderOf, stemOf } from '../../model/file-names.js';
import type { Origin } from '../../model/link.js';
import { compareText } from '../../model/order.js';
import { addLink, addLinks } from './infer/add-links.js';
import { checkFamilies, type Verdict } from './infer/check-families.js';
import type { InferContext } from './infer/context.js';
import { declares, type Subject } from './infer/family.js';
import { frameFamilies } from './infer/frame-families.js';
import { roboflowFamilies, tileFamilies, variantFamilies } from './infer/name-families.js';
import { noteKeysInPaths, warnOfBareFrames, warnOfPending } from './infer/name-warnings.js';
import { PixelJudge } from './infer/pixel-judge.js';
import { readTags, type Tagged } from './infer/read-tags.js';
import { burstFamilies, deviceOf, documentFamilies, sessionFamilies, uniqueIdFamilies } from './infer/tag-families.js';

/** No file system takes more. What is longer is no name, and would be slow to search. */
const LONGEST_PATH = 4_096;
const SERIAL_NUMBER: Origin = { type: 'METADATA', source: 'camera serial number' };

/**
 * Adds to hashed rows the lineage that their names and metadata give away. Each rule proposes families of files, and
 * the pixels decide those that the name or tag alone cannot. The order of the rows makes no difference.
 */
export async function inferLineage(
  rows: readonly DeliveredRow[],
  { root, notes, lineageComplete }: Delivery,
  options: Pick<ReadOptions, 'infer'> & Omit<InferContext, 'root' | 'notes'>,
): Promise<void> {
  const subjects = options.infer === false || lineageComplete ? [] : subjectsOf(rows);
  if (subjects.length === 0) return;
  const context = { ...options, root, notes };
  const tagged = await readTags(subjects, context);
  const frames = frameFamilies(subjects);
  const rules = [
    roboflowFamilies(subjects),
    variantFamilies(subjects),
    tileFamilies(subjects),
    frames.families,
    documentFamilies(tagged),
    uniqueIdFamilies(tagged),
    burstFamilies(tagged),
    sessionFamilies(tagged, subjects.length),
  ];

  const pixels = new PixelJudge(subjects, context);
  let verdicts: Verdict[] = [];
  for (const families of rules) verdicts = verdicts.concat(await checkFamilies(families, pixels));
  addLinks(verdicts, rows, options.collection);
  for (const file of tagged) addCameraFacts(file);
  notes.warnings.push(...warnOfPending(verdicts), ...(await warnOfBareFrames(frames.unnamed, pixels)));
  noteKeysInPaths(subjects, notes);
  pixels.save();
}

/** One for each asset that has a path, in order of path. Of an asset's several rows, the one that declares most. */
function subjectsOf(rows: readonly DeliveredRow[]): Subject[] {
  const places = new Map<string, string>();
  const sorted = rows
    .filter(({ facts }) => facts.path !== undefined && facts.path.length <= LONGEST_PATH)
    .sort(
      (a, b) =>
        compareText(a.facts.path!, b.facts.path!) ||
        compareText(a.id ?? '', b.id ?? '') ||
        (b.links?.length ?? 0) - (a.links?.length ?? 0) ||
        compareText(a.partition ?? '', b.partition ?? ''),
    );
  return sorted
    .filter((row, index) => row.facts.path !== sorted[index - 1]?.facts.path || row.id !== sorted[index - 1]?.id)
    .map((row) => {
      const path = row.facts.path!;
      const stem = stemOf(path).normalize();
      const source = roboflowSource(stem);
      const place = valueFor(places, folderOf(path), () => withoutPartition(folderOf(path)));
      return { row, path, stem: source ?? stem, isRoboflow: source !== undefined, place };
    });
}

function withoutPartition(folder: string): string {
  const names = folder.split('/').filter(Boolean);
  const partition = names.findIndex((name) => partitionInName(name));
  return names.map((name, depth) => (depth === partition ? '' : `${name}/`)).join('');
}

function addCameraFacts(file: Tagged): void {
  const { subject, tags } = file;
  if (tags.capturedAt !== undefined) subject.row.facts.capturedAt ??= tags.capturedAt;
  const target = deviceOf(file);
  if (target === undefined || declares(subject, 'device')) return;
  addLink(subject, {
    kind: 'device',
    target,
    origin: SERIAL_NUMBER,
    detail: { reason: 'its metadata names this camera' },
  });
}
