import { posix } from 'node:path';
import { valueFor } from '../../model/batches.js';
import { sha256 } from '../../model/digest.js';
import { foldName } from '../folder/file-finder.js';

/** Leaves room within a file system's 255 bytes for a suffix and another extension. */
const LONGEST_STEM_BYTES = 220;
const LONGEST_EXTENSION = 16;
const WINDOWS_DEVICE = /^(con|prn|aux|nul|com\d|lpt\d)(\.|$)/i;

/** Any text as one name in a folder: visible, legal on every system, and never a way out of the folder. */
export function safeName(text: string): string {
  const legal = text.replace(/[\\/:*?"<>|\p{Cc}\p{Zl}\p{Zp}]|^[. ]|[. ]$|^$/gu, '_').replace(WINDOWS_DEVICE, '_$&');
  const [stem, extension] = splitExtension(legal);
  if (Buffer.byteLength(stem) <= LONGEST_STEM_BYTES) return legal;
  return (
    Buffer.from(stem)
      .toString('utf8', 0, LONGEST_STEM_BYTES)
      .replace(/\uFFFD$/, '') + extension
  );
}

function splitExtension(path: string): [stem: string, extension: string] {
  const extension = posix.extname(path);
  return extension === '' || extension.length > LONGEST_EXTENSION
    ? [path, '']
    : [path.slice(0, -extension.length), extension];
}

/** Hands out paths that differ even where letter case and Unicode form are ignored, as on macOS and Windows. */
export class UniquePaths {
  readonly #taken = new Set<string>();

  /** @param byStem paths must differ before the extension, since a label file is named after that. */
  constructor(private readonly byStem = false) {}

  /**
   * The wanted path, or if that is taken, the path with a mark made from `owner`. A mark such as `_2` or `(copy)`
   * would read as a frame number or a derivative.
   */
  claim(wanted: string, owner: string): string {
    const [stem, extension] = splitExtension(wanted);
    for (let attempt = 0; ; attempt++) {
      const marked = attempt === 0 ? stem : `${stem}~${sha256(`${attempt} ${owner}`).slice(0, 8)}`;
      const key = foldName(this.byStem ? marked : marked + extension);
      if (this.#taken.has(key)) continue;
      this.#taken.add(key);
      return marked + extension;
    }
  }
}

/** Gives each text a folder name of its own, the same every time that it is asked. */
export function folderNamer(reserved: readonly string[] = []): (text: string) => string {
  const [unique, names] = [new UniquePaths(), new Map<string, string>()];
  for (const name of reserved) unique.claim(name, name);
  return (text) => valueFor(names, text, () => unique.claim(safeName(text), text));
}
