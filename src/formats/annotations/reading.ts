import { join } from 'node:path';
import { digestFile } from '../../media/file-digest.js';
import { batchesOf } from '../../model/batches.js';
import { type DeliveredRow, type Delivery, ROWS_PER_BATCH } from '../../model/delivery.js';
import { listProblems, UserError } from '../../model/errors.js';
import { folderOf } from '../../model/file-names.js';
import { countOf, listOf } from '../../model/phrases.js';
import type { DatasetSource } from '../dataset-format.js';
import { partitionInPath } from '../folder/layout.js';
import { mediaTypeOf } from '../folder/media-types.js';
import { describeOthers } from '../folder/other-files.js';
import type { FolderListing } from '../folder/walk.js';
import { noteMissingFiles } from '../missing-files.js';
import { readLines, readWholeText } from '../table/text.js';
import type { AnnotationsDetail, Companion, Header } from './annotation.js';
import { stringifyJson } from './json.js';
import { Locator } from './locator.js';
import { AnnotationStore } from './store.js';

const CHARACTERS_PER_BATCH = 16 << 20;
const MOST_FLAWS_SHOWN = 5;
const ANNOTATION_FOLDER = /(^|\/)(annotations?|masks?|segmentation(class|object)\w*)\/.*\.png$/i;

/** One picture as an annotated format describes it. */
export interface Picture {
  row: DeliveredRow;
  /** Without any, its folders decide. */
  partitions: readonly (string | undefined)[];
  /** Its record, or that as JSON. */
  record?: object | string;
}

/** What the readers of annotated formats share: finding files, keeping annotations, and accounting for the rest. */
export class Reading {
  readonly listing: FolderListing;
  /** Every picture and video, with those that only their names mark as masks. */
  readonly media: readonly string[];
  /** The files that the format has accounted for. */
  readonly used = new Set<string>();
  readonly #locator: Locator;
  readonly #flaws: string[] = [];

  constructor(
    readonly source: DatasetSource,
    readonly root: string,
  ) {
    this.listing = source.list(root);
    this.media = this.listing.media.concat(this.listing.masks.map(({ path }) => path));
    this.#locator = new Locator(root, this.media);
  }

  /** The row of a file on disk. */
  rowOf(path: string): DeliveredRow {
    return { facts: { type: mediaTypeOf(path) ?? 'IMAGE', path }, onDisk: true };
  }

  /** The row of the picture that an annotation file names: a record without pixels if it is not in the dataset. */
  locate(written: string, namedIn: string): DeliveredRow {
    const found = this.#locator.find(written, namedIn);
    if (found.length === 1) return this.rowOf(found[0]!);
    if (found.length === 0) return { facts: { type: 'RECORD', path: this.#locator.pathOfMissing(written, namedIn) } };
    throw new UserError(
      'AMBIGUOUS_NAME',
      `${namedIn} names "${written}", which could be ${listOf(found, 3)}.`,
      "Write the picture's folder in its name, or keep each annotation file in the folder of its pictures.",
    );
  }

  async text(path: string): Promise<string> {
    this.used.add(path);
    return readWholeText(join(this.root, path));
  }

  /** A file's lines that are not blank, trimmed. */
  async lines(path: string): Promise<string[]> {
    this.used.add(path);
    return (await readLines(join(this.root, path))).map(({ text }) => text);
  }

  async companion(path: string): Promise<Companion> {
    this.used.add(path);
    return { path, sha256: (await digestFile(join(this.root, path))).sha256 };
  }

  /** Notes an annotation that cannot be understood. It is kept as it is, and must not keep an audit from running. */
  flaw(place: string, problem: string): void {
    this.#flaws.push(`${place}: ${problem}`);
  }

  /**
   * Delivers the pictures, storing their records on the way, and then the files that they omit as `unlisted`.
   * @param header is read once the pictures have been.
   */
  deliver(format: string, header: Header, pictures: AsyncIterable<Picture> | Iterable<Picture>): Delivery {
    return { format, root: this.root, rows: this.#rows(header, pictures), notes: this.source.notes };
  }

  async *#rows(header: Header, pictures: AsyncIterable<Picture> | Iterable<Picture>): AsyncGenerator<DeliveredRow[]> {
    const { notes, catalogDir, collection } = this.source;
    const [found, missing]: [string[], string[]] = [[], []];
    const store = await AnnotationStore.open(catalogDir);
    try {
      const set = store.startSet(collection);
      let [rows, records, characters]: [DeliveredRow[], [string, string][], number] = [[], [], 0];
      for await (const { row, partitions, record } of pictures) {
        const path = row.facts.path!;
        (row.onDisk ? found : missing).push(path);
        for (const partition of partitions.length > 0 ? partitions : [row.partition ?? partitionInPath(path)]) {
          rows.push({ ...row, facts: { ...row.facts }, links: row.links?.slice(), partition });
        }
        if (record !== undefined) {
          const body = typeof record === 'string' ? record : stringifyJson(record);
          records.push([path, body]);
          characters += body.length;
        }
        if (rows.length < ROWS_PER_BATCH && characters < CHARACTERS_PER_BATCH) continue;
        set.add(records);
        yield rows;
        [rows, records, characters] = [[], [], 0];
      }
      set.add(records);
      yield rows;
      notes.formatDetail = [{ folder: '', digest: set.finish(stringifyJson(header)) }] satisfies AnnotationsDetail;
    } finally {
      store.close();
    }
    for (const path of found) this.used.add(path);
    yield* batchesOf(this.#unlistedRows(found), ROWS_PER_BATCH);
    if (this.source.isFolder) notes.skipped = notes.skipped.concat(describeOthers(this.listing, this.used));
    noteMissingFiles(missing, found.length, this.root, notes);
    if (this.#flaws.length > 0) {
      const heading = `${countOf(this.#flaws.length, 'annotation')} cannot be understood, and gave no label:`;
      notes.warnings.push(listProblems(heading, this.#flaws.slice(0, MOST_FLAWS_SHOWN), this.#flaws.length));
    }
  }

  /** Given one annotation file and not its folder, only the folders of its own pictures are its business. */
  *#unlistedRows(listed: readonly string[]): Generator<DeliveredRow> {
    const folders = new Set(listed.map(folderOf));
    for (const path of this.listing.media) {
      if (this.used.has(path) || !(this.source.isFolder || folders.has(folderOf(path)))) continue;
      if (ANNOTATION_FOLDER.test(path) && !folders.has(folderOf(path))) {
        this.source.notes.skipped.push({ path, reason: 'a mask that no annotation names' });
      } else {
        const row = this.rowOf(path);
        yield { ...row, facts: { ...row.facts, unlisted: true }, partition: partitionInPath(path) };
      }
    }
  }
}
