import { createHash, type Hash } from 'node:crypto';
import { batchesOf, valueFor } from '../../model/batches.js';
import { canonicalJson } from '../../model/canonical-json.js';
import { sha256 } from '../../model/digest.js';
import type { ManifestHeader, ManifestLine } from '../../model/manifest.js';
import { quote, quoteAll } from './json-text.js';

/** What a header states about how its split was made. The split's checksum covers these. */
type Statements = Pick<ManifestHeader, 'claim' | 'settings' | 'waivers' | 'labelGuide'>;

const FILE_FIELD = ',"file":';
const ENTRIES_PER_UPDATE = 10_000;

/** The digest that a header holds of its own other fields. */
export function headerDigest(header: Omit<ManifestHeader, 'headerSha256'>): string {
  return sha256(canonicalJson({ ...header, headerSha256: undefined }));
}

/** As much of a line as the checksums read besides its text. */
export type Digested = Pick<
  ManifestLine,
  'id' | 'partition' | 'alsoIn' | 'sha256' | 'contentHash' | 'labels' | 'labelCounts' | 'annotationHash' | 'file'
>;

/** An asset in its partition's checksum: its bytes, else a record's content, else its ID; and its annotations. */
function partitionEntry({ id, sha256, contentHash, labels, annotationHash, labelCounts }: Digested): string {
  const content = quote(sha256 ?? contentHash ?? `id:${id}`);
  // Joined, not added up, so that a million of them are held and sorted as flat text.
  return [
    `[${content}`,
    quoteAll(labels),
    quote(annotationHash),
    labelCounts ? `${canonicalJson(labelCounts)}]` : 'null]',
  ].join();
}

/** Works out a manifest's checksums from its lines, the same way for whoever writes it and whoever verifies it. */
export class ManifestDigest {
  readonly #bytes = createHash('sha256');
  /** Of the lines without their `file`. Until one has it, that is the same as `#bytes`. */
  #lines: Hash | undefined;
  readonly #contents = new Map<string, string[]>();

  /**
   * @param texts each line as it is written, without its line end.
   * @returns the lines as they stand in the file.
   */
  add(lines: readonly Digested[], texts: readonly string[]): Buffer {
    if (lines.length === 0) return Buffer.alloc(0);
    const bytes = Buffer.from([...texts, ''].join('\n'));
    const withoutFile = (each: string, i: number): string =>
      lines[i]!.file === undefined ? each : `${each.slice(0, each.lastIndexOf(FILE_FIELD))}}`;
    if (lines.some(({ file }) => file !== undefined)) this.#lines ??= this.#bytes.copy();
    this.#lines?.update(`${texts.map(withoutFile).join('\n')}\n`);
    this.#bytes.update(bytes);
    for (const line of lines) {
      if (line.partition === null) continue;
      const entry = partitionEntry(line);
      for (const partition of line.alsoIn ? [line.partition, ...line.alsoIn] : [line.partition]) {
        valueFor(this.#contents, partition, () => []).push(entry);
      }
    }
    return bytes;
  }

  /** Of the file as written. */
  manifestSha256(): string {
    return this.#bytes.copy().digest('hex');
  }

  /** Of the split: the same in every export, since it leaves out where files went. */
  checksum({ claim, settings, waivers, labelGuide }: Statements): string {
    return sha256(
      canonicalJson({ claim, settings, waivers, labelGuide, lines: (this.#lines ?? this.#bytes).copy().digest('hex') }),
    );
  }

  /** The partitions that the lines name. */
  partitionNames(): string[] {
    return [...this.#contents.keys()];
  }

  partition(name: string): { assets: number; checksum: string } {
    const entries = (this.#contents.get(name) ?? []).sort();
    const hash = createHash('sha256');
    for (const batch of batchesOf(entries, ENTRIES_PER_UPDATE)) hash.update(`${batch.join('\n')}\n`);
    return { assets: entries.length, checksum: hash.digest('hex') };
  }
}
