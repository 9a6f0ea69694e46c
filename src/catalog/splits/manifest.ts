import type { Asset, NodeNo } from '../../model/asset.js';
import { compareLinks, type Link } from '../../model/link.js';
import { MANIFEST_FORMAT, MANIFEST_FORMAT_VERSION, type ManifestHeader } from '../../model/manifest.js';
import { splitId } from '../../model/split.js';
import { headerDigest, ManifestDigest } from '../../splitting/manifest/checksums.js';
import { factsOf, lineWriter } from '../../splitting/manifest/lines.js';
import type { SplitContents } from './contents.js';

const LINES_PER_BATCH = 250;
const LINKS_PER_READ = 20_000;

/** The links that can have a frame, a time range, an operation or a region. */
const DETAILED_KINDS = ['derived_from', 'recording'];

/** Where an export holds an asset's bytes, relative to its folder, if it does. */
export type FileOf = (asset: Asset) => string | undefined;

/** A split's manifest, made as it is read. Its header holds checksums of the text, so read the text first. */
export class Manifest {
  readonly #digest = new ManifestDigest();

  constructor(
    private readonly contents: SplitContents,
    private readonly fileOf?: FileOf,
  ) {}

  /** The content of `manifest.jsonl`, in pieces. Read it once. */
  async *text(): AsyncGenerator<Buffer> {
    const { snapshot, entries } = this.contents;
    const lineOf = lineWriter(snapshot, entries, await detailedLinks(this.contents));
    for (let start = 0; start < entries.length; start += LINES_PER_BATCH) {
      const batch = entries.slice(start, start + LINES_PER_BATCH);
      const lines = batch.map((entry) => factsOf(entry, this.fileOf?.(entry.asset)));
      yield this.#digest.add(
        lines,
        batch.map((entry, i) => lineOf(entry, lines[i]!.file)),
      );
    }
  }

  /** Once the text has been read. */
  manifestSha256(): string {
    return this.#digest.manifestSha256();
  }

  /** Once the text has been read. */
  header(filesSha256?: string): ManifestHeader {
    const { split, view, claim, entries } = this.contents;
    const { name, version, state, frozen } = split;
    const statements = {
      claim,
      settings: split.settings ?? null,
      waivers: frozen?.waivers ?? [],
      labelGuide: frozen?.labelGuide ?? null,
    };
    const checksum = this.#digest.checksum(statements);
    // While a split is being frozen it has no checksum yet.
    const isAltered = Boolean(frozen?.checksum) && frozen?.checksum !== checksum;
    if (isAltered && !split.redacted)
      throw new Error(`The manifest of ${splitId(split)} is not the one that was frozen.`);
    const header: Omit<ManifestHeader, 'headerSha256'> = {
      format: MANIFEST_FORMAT,
      formatVersion: MANIFEST_FORMAT_VERSION,
      split: { name, version, state },
      revision: view.at,
      collections: split.collections,
      ...statements,
      weakerClaim: split.weakerClaim,
      extends: split.extends,
      assets: entries.length,
      excludedAssets: entries.filter(({ partition }) => partition === null).length,
      partitions: split.partitions.map(({ name, domain }) => ({ name, domain, ...this.#digest.partition(name) })),
      checksum,
      redactedFrom: isAltered ? frozen?.checksum : undefined,
      manifestSha256: this.manifestSha256(),
      filesSha256,
    };
    return JSON.parse(JSON.stringify({ ...header, headerSha256: headerDigest(header) }));
  }
}

/** The header of a split's manifest, without keeping its lines. */
export async function manifestHeader(contents: SplitContents): Promise<ManifestHeader> {
  const manifest = new Manifest(contents);
  for await (const _ of manifest.text());
  return manifest.header();
}

/** Read by their targets, since the frames of a recording are stored together and its other links need not be read. */
async function detailedLinks({ view: { graph, at }, snapshot: { links, nodeCount } }: SplitContents): Promise<Link[]> {
  const isDetailed = links.kinds.map((kind) => DETAILED_KINDS.includes(kind));
  const arriving = new Int32Array(nodeCount);
  for (let i = 0; i < links.to.length; i++) if (isDetailed[links.kind[i]!]) arriving[links.to[i]!]!++;
  const detailed: Link[] = [];
  for (let no = 0; no < nodeCount; ) {
    const nodes: NodeNo[] = [];
    for (let count = 0; no < nodeCount && count < LINKS_PER_READ; count += arriving[no++]!) {
      if (arriving[no]! > 0) nodes.push(no);
    }
    const query = { nodes, direction: 'in', kinds: DETAILED_KINDS, detailed: true } as const;
    for (const link of await graph.getLinks(at, query)) detailed.push(link);
  }
  return detailed.sort(compareLinks);
}
