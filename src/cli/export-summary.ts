import type { ExportResult } from '../catalog/export/export-split.js';
import { countOf, formatCount, listOf } from '../model/phrases.js';
import { splitId } from '../model/split.js';

export function describeExport({
  split,
  format,
  out,
  partitions,
  excludedAssets,
  copied,
  checksum,
}: ExportResult): string[] {
  const sizes = partitions.map(({ name, assets }) => `${name} ${formatCount(assets)}`);
  const leftOut =
    excludedAssets > 0 ? ` The manifest says why ${countOf(excludedAssets, 'asset is', 'assets are')} left out.` : '';
  return [
    `Wrote ${splitId(split)} (${split.state.toLowerCase()}) to ${out} as ${format}, copying ${countOf(copied, 'file')}.`,
    `Partitions: ${listOf(sizes, 12)}.${leftOut}`,
    `Checksum: ${checksum}`,
  ];
}
