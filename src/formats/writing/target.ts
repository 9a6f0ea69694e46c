import { closeSync, constants, copyFileSync, mkdirSync, openSync, writeFileSync } from 'node:fs';
import { dirname, join, sep } from 'node:path';
import { digestFile } from '../../media/file-digest.js';
import { UserError } from '../../model/errors.js';

const FLUSH_CHARACTERS = 1 << 20;

/** A file that is written piece by piece. */
export interface TextFile {
  write(text: string): void;
  close(): void;
}

/** The new folder that an export is written into. No write leaves it, and none replaces another. */
export class Target {
  readonly #folders = new Set<string>();
  readonly #open = new Set<number>();

  /** @param dir an absolute path. */
  constructor(readonly dir: string) {}

  write(path: string, content: string | Uint8Array): void {
    writeFileSync(this.#prepare(path), content, { flag: 'wx' });
  }

  writeLines(path: string, lines: Iterable<string>): void {
    const file = this.open(path);
    for (const line of lines) file.write(`${line}\n`);
    file.close();
  }

  open(path: string): TextFile {
    const descriptor = openSync(this.#prepare(path), 'wx');
    this.#open.add(descriptor);
    let pending = '';
    const flush = (): void => {
      writeFileSync(descriptor, pending);
      pending = '';
    };
    return {
      write(text) {
        pending += text;
        if (pending.length > FLUSH_CHARACTERS) flush();
      },
      close: () => {
        flush();
        this.#open.delete(descriptor);
        closeSync(descriptor);
      },
    };
  }

  /** Copies, or shares blocks where the file system can. Never a link: some trainers rewrite pictures in place. */
  async copy(source: string, path: string, sha256: string): Promise<void> {
    const copy = this.#prepare(path);
    await checkSource(source, sha256, () => {
      copyFileSync(source, copy, constants.COPYFILE_EXCL | constants.COPYFILE_FICLONE);
      return copy;
    });
  }

  makeFolder(path: string): void {
    this.#prepare(`${path}/file`);
  }

  /** Closes what a failed export left open. */
  abandon(): void {
    for (const descriptor of this.#open) closeSync(descriptor);
    this.#open.clear();
  }

  #prepare(path: string): string {
    const absolute = join(this.dir, path);
    if (!absolute.startsWith(this.dir + sep)) throw new Error(`${path} is outside the export.`);
    const folder = dirname(absolute);
    if (!this.#folders.has(folder)) mkdirSync(folder, { recursive: true });
    this.#folders.add(folder);
    return absolute;
  }
}

/**
 * Refuses a file that is no longer what the split was made from.
 * @param take gives the file to check in place of the source, such as a copy of it.
 */
export async function checkSource(source: string, sha256: string, take = (): string => source): Promise<void> {
  let found: string | undefined;
  try {
    found = (await digestFile(take())).sha256;
  } catch (error) {
    if ((error as NodeJS.ErrnoException).code !== 'ENOENT') throw error;
  }
  if (found !== sha256) throw sourceChangedError(source, found === undefined ? 'is gone' : 'has changed');
}

export function sourceChangedError(source: string, what: string): UserError {
  return new UserError(
    'SOURCE_CHANGED',
    `${source} ${what} since it was ingested for this split.`,
    'Put the original back, or ingest the dataset again and make a new split. Nothing was written.',
  );
}
