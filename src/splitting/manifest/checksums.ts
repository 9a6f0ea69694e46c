import { createHash } from 'node:crypto';
import { batchesOf, valueFor } from '../../model/batches.js';
import { sha256 } from '../../model/digest.js';
import type { ManifestHeader, ManifestLine } from '../../model/manifest.js';
import { compareText } from '../../model/order.js';

/** What a header states about how its split was made. The split's checksum covers these. */
type Statements = Pick<ManifestHeader, 'claim' | 'settings' | 'waivers' | 'labelGuide'>;

const FILE_FIELD = ',"file":';
const ENTRIES_PER_UPDATE = 10_000;

/** JSON without spaces and with each object's keys in order, so that equal values give equal text. */
export function canonicalJson(value: unknown): string {
  if (Array.isArray(value)) return `[${value.map(canonicalJson).join(',')}]`;
  if (typeof value !== 'object' || value === null) return JSON.stringify(value);
  const entries = Object.entries(value).filter(([, each]) => each !== undefined);
  entries.sort(([a], [b]) => compareText(a, b));
  return `{${entries.map(([key, each]) => `${JSON.stringify(key)}:${canonicalJson(each)}`).join(',')}}`;
}

/** The digest that a header holds of its own other fields. */
export function headerDigest(header: Omit<ManifestHeader, 'headerSha256'>): string {
  return sha256(canonicalJson({ ...header, headerSha256: undefined }));
}

/** What an asset is, whatever its path: its bytes, else a record's content, else its ID. */
export function contentOf(line: ManifestLine): string {
  return line.sha256 ?? line.contentHash ?? `id:${line.id}`;
}

/** Works out a manifest's checksums from its lines, the same way for whoever writes it and whoever verifies it. */
export class ManifestDigest {
  readonly #bytes = createHash('sha256');
  readonly #lines = createHash('sha256');
  readonly #contents = new Map<string, string[]>();

  /** @param texts each line as it is written, without its line end. */
  add(lines: readonly ManifestLine[], texts: readonly string[]): string {
    if (lines.length === 0) return '';
    const text = `${texts.join('\n')}\n`;
    const withoutFile = (each: string, i: number): string =>
      lines[i]!.file === undefined ? each : `${each.slice(0, each.lastIndexOf(FILE_FIELD))}}`;
    this.#bytes.update(text);
    this.#lines.update(lines.some(({ file }) => file !== undefined) ? `${texts.map(withoutFile).join('\n')}\n` : text);
    for (const line of lines) {
      if (line.partition === null) continue;
      const counts = line.labelCounts ? canonicalJson(line.labelCounts) : 'null';
      const entry = `${JSON.stringify([contentOf(line), line.labels, line.annotationHash ?? null]).slice(0, -1)},${counts}]`;
      valueFor(this.#contents, line.partition, () => []).push(entry);
      for (const partition of line.alsoIn ?? []) valueFor(this.#contents, partition, () => []).push(entry);
    }
    return text;
  }

  /** Of the file as written. */
  manifestSha256(): string {
    return this.#bytes.copy().digest('hex');
  }

  /** Of the split: the same in every export, since it leaves out where files went. */
  checksum({ claim, settings, waivers, labelGuide }: Statements): string {
    return sha256(canonicalJson({ claim, settings, waivers, labelGuide, lines: this.#lines.copy().digest('hex') }));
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
