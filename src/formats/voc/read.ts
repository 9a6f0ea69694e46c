import { join, posix } from 'node:path';
import { groupBy, valueFor } from '../../model/batches.js';
import type { DeliveredRow, Delivery } from '../../model/delivery.js';
import { extensionOf, stemOf, withoutExtension } from '../../model/file-names.js';
import { isFold } from '../../model/partition.js';
import type { VocRecord } from '../annotations/annotation.js';
import { annotationFacts } from '../annotations/annotation-facts.js';
import { type Listing, listingOf, partitionsOf } from '../annotations/listed-partitions.js';
import { type Picture, Reading } from '../annotations/reading.js';
import { readVerbatim } from '../annotations/verbatim.js';
import type { DatasetSource } from '../dataset-format.js';
import { foldName } from '../folder/file-finder.js';
import { mediaTypeOf } from '../folder/media-types.js';
import { parseVoc } from './xml.js';

/** The folders that part a picture from its annotation, mask and lists. */
const LAYOUT_FOLDER =
  /(?<=^|\/)(jpegimages|images?|imgs?|annotations?|anns?|xmls?|labels?|segmentation(class|object)\w*)\//gi;
const MASK_FOLDER = /(?:^|\/)(Segmentation(?:Class|Object)\w*)\//i;
const LIST = /^(.*\/|)ImageSets\/(?:(Main|Segmentation|Layout|Action)\/)?([^/]+)\.txt$/i;
const FLAGGED_LINE = /^(.*\S)\s+(-1|0|1)$/;

/** What a picture, its annotation, its masks and its line in a list have in common. */
function subjectOf(stem: string): string {
  return stem.replace(LAYOUT_FOLDER, '').normalize();
}

interface Subject {
  rows: DeliveredRow[];
  xml?: string;
  masks: string[];
  listings: Listing[];
  flags: Map<string, number>;
}

/** Reads Pascal VOC: the devkit's layout, for one year or several, or XML files beside or parallel to the pictures. */
export async function readVoc(source: DatasetSource): Promise<Delivery> {
  const reading = new Reading(source, source.path);
  const subjects = new Subjects();
  for (const path of reading.media) {
    if (MASK_FOLDER.test(path)) subjects.of(withoutExtension(path)).masks.push(path);
  }
  for (const path of reading.listing.media) {
    if (!MASK_FOLDER.test(path)) subjects.of(withoutExtension(path)).rows.push(reading.rowOf(path));
  }
  for (const path of reading.listing.others.filter((each) => extensionOf(each) === 'xml'))
    addXml(reading, subjects, path);
  await addLists(reading, subjects);
  return reading.deliver('voc', { format: 'voc', header: {} }, describe(reading, subjects.all));
}

class Subjects {
  readonly all = new Map<string, Subject>();
  readonly #folded = new Map<string, Subject>();

  /** Finds one by the path of any of its files without the extension; failing that, in any letter case. */
  find(stem: string): Subject | undefined {
    return this.all.get(subjectOf(stem)) ?? this.#folded.get(foldName(subjectOf(stem)));
  }

  of(stem: string): Subject {
    const subject = valueFor(this.all, subjectOf(stem), () => ({
      rows: [],
      masks: [],
      listings: [],
      flags: new Map(),
    }));
    this.#folded.set(foldName(subjectOf(stem)), subject);
    return subject;
  }
}

/** Files are paired by their own names. `<filename>` is often stale, so it counts only where that finds no picture. */
function addXml(reading: Reading, subjects: Subjects, path: string): void {
  // Some tools keep the picture's extension: `a.jpg.xml`.
  const stem = mediaTypeOf(withoutExtension(path)) ? withoutExtension(withoutExtension(path)) : withoutExtension(path);
  let subject = subjects.find(stem);
  if (!subject?.rows.length) {
    const parsed = parseVoc(readVerbatim(join(reading.root, path)));
    if (typeof parsed === 'string') return;
    const named = parsed.filename === undefined ? undefined : reading.locate(parsed.filename, path);
    const other = named?.onDisk ? subjects.find(withoutExtension(named.facts.path!)) : undefined;
    // A stale name may be that of a picture with an annotation of its own, which then takes its place.
    subject = other && other.xml === undefined ? other : subjects.of(stem);
  }
  subject.xml = path;
}

/** `Main` gives the partitions. Other tasks have lists of their own, which count only where there is no `Main`. */
async function addLists(reading: Reading, subjects: Subjects): Promise<void> {
  const lists = reading.listing.others.flatMap((path) => {
    const [, base, task = 'Main', name] = LIST.exec(path) ?? /^()()([^/]+)\.txt$/.exec(path) ?? [];
    const isList = name !== undefined && (LIST.test(path) || listingOf(name).partition !== undefined);
    return isList ? [{ path, base: base!, task: task.toLowerCase() || 'main', name }] : [];
  });
  for (const ofYear of groupBy(lists, ({ base }) => base).values()) {
    const task = ['main', 'segmentation'].find((each) => ofYear.some((list) => list.task === each));
    for (const { path, base, name } of ofYear.filter((list) => list.task === task)) {
      const lines = await reading.lines(path);
      const subjectNamed = (id: string): Subject | undefined => {
        const written = posix.join(base, id.replace(/^"(.*)"$/, '$1').replaceAll('\\', '/'));
        return (
          subjects.find(written) ?? subjects.find(withoutExtension(written)) ?? subjects.find(base + stemOf(written))
        );
      };
      const isOfClass = name.includes('_') && lines.every((line) => FLAGGED_LINE.test(line) && !subjectNamed(line));
      // `default` and `all` list everything. Any other name is a partition of the user's own.
      const listing =
        listingOf(name).partition || /^(default|all)$/i.test(name) ? listingOf(name) : { partition: name };
      if (isFold(name)) listing.partition = name;
      for (const line of lines) {
        const [, id = line, flag] = (isOfClass && FLAGGED_LINE.exec(line)) || [];
        const subject = subjectNamed(id) ?? subjects.of(base + id);
        if (isOfClass) subject.flags.set(name.slice(0, name.lastIndexOf('_')), Number(flag));
        else subject.listings.push(listing);
      }
    }
  }
}

async function* describe(reading: Reading, subjects: Map<string, Subject>): AsyncGenerator<Picture> {
  for (const [name, subject] of subjects) {
    const { xml, listings, flags } = subject;
    if (xml === undefined && listings.length === 0 && (subject.masks.length === 0 || subject.rows.length === 0))
      continue;
    const record: VocRecord = {};
    let objects: Record<string, unknown>[] = [];
    if (xml !== undefined) {
      reading.used.add(xml);
      record.xml = readVerbatim(join(reading.root, xml));
      const parsed = parseVoc(record.xml);
      if (typeof parsed === 'string') reading.flaw(xml, parsed);
      objects = typeof parsed === 'string' ? [{ unreadable: record.xml }] : parsed.objects;
    }
    for (const path of subject.masks) {
      record.masks = { ...record.masks, [MASK_FOLDER.exec(path)![1]!]: await reading.companion(path) };
    }
    if (flags.size > 0) record.flags = Object.fromEntries(flags);

    const present = [...flags].filter(([, flag]) => flag === 1).map(([label]) => label);
    const masks = Object.entries(record.masks ?? {}).map(([folder, { sha256 }]) => [folder, sha256]);
    const labels = objects.flatMap(({ name: label }) => (typeof label === 'string' ? label : []));
    const facts = annotationFacts(labels, [...objects, ...masks, ...(xml === undefined ? present : [])]);
    if (xml === undefined && present.length > 0) facts.labels = present.sort();
    const isAnnotated = Object.keys(record).length > 0;
    const missing: DeliveredRow = { facts: { type: 'RECORD', path: `${name}.jpg` } };
    for (const row of subject.rows.length > 0 ? subject.rows : [missing]) {
      Object.assign(row.facts, isAnnotated ? facts : row.onDisk && { unlisted: true });
      yield { row, partitions: partitionsOf(listings), record: isAnnotated ? record : undefined };
    }
  }
}
