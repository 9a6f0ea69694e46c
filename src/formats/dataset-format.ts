import type { Delivery, ReadNotes, ReadOptions } from '../model/delivery.js';
import type { PathCheck } from '../model/path-check.js';
import type { FolderListing } from './folder/walk.js';

/** What a user pointed at, as every format sees it. */
export interface DatasetSource {
  /** Absolute, and known to exist. */
  path: string;
  isFolder: boolean;
  /** The name that it is ingested under. */
  collection: string;
  /** Where a format keeps the annotations that it reads. */
  catalogDir: string;
  /** For a file that a format opens without having it from `list`. */
  checkPath?: PathCheck;
  options: ReadOptions;
  /** The delivery's notes, which the format adds to. Nothing is listed as skipped until the format lists it. */
  notes: ReadNotes;
  /** The files below an absolute folder: by default `path`, or the folder that it is in. Each is walked once. */
  list(folder?: string): FolderListing;
}

/** One way that datasets are laid out. `--table`, patterns and inference are applied on top of what it reads. */
export interface DatasetFormat {
  recognise(source: DatasetSource): boolean | Promise<boolean>;
  read(source: DatasetSource): Delivery | Promise<Delivery>;
}
