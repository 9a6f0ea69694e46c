import type { SplitResult } from '../catalog/splits/create-split.js';
import { sumOf } from '../model/counting.js';
import { formatCount } from '../model/phrases.js';
import { EXCLUSIONS, type Exclusion, type Split, splitId } from '../model/split.js';
import { tableLines } from './output.js';

const MOST_LABELS_SHOWN = 20;

/** One line that says what a split is. */
export function describeSplitHeading(split: Split): string {
  const { state, settings, claim } = split;
  const parts = [
    state.toLowerCase(),
    settings && `${settings.strategy} strategy`,
    claim && `claim "${claim.name}"`,
    settings?.shares && `seed ${settings.seed}`,
    split.extends && `extends ${splitId(split.extends)}`,
    split.from && `from ${splitId(split.from)}`,
    split.redacted && 'redacted',
  ];
  return `${splitId(split)}: ${parts.filter(Boolean).join(', ')}`;
}

/** A split's partitions and labels, as a table. For a repair, each count stands after the one before it. */
export function describeSplitResult({
  split,
  labels,
  before,
}: Pick<SplitResult, 'split' | 'labels' | 'before'>): string[] {
  const { partitions } = split;
  const total = sumOf(partitions, ({ assets }) => assets);
  const row = (title: string, counts: readonly number[], earlier?: readonly number[]): string[] => [
    title,
    ...partitions.map(({ name }, i) => {
      const was = earlier?.[before?.partitions.findIndex((partition) => partition.name === name) ?? -1];
      return `${was === undefined || was === counts[i] ? '' : `${formatCount(was)} -> `}${formatCount(counts[i] ?? 0)}`;
    }),
  ];
  const earlierLabels = new Map(before?.labels.map(({ label, counts }) => [label, counts]));
  const rows = [
    ['', ...partitions.map(({ name }) => name)],
    ...(partitions.some(({ domain }) => domain) ? [['domain', ...partitions.map(({ domain = '' }) => domain)]] : []),
    row(
      'assets',
      partitions.map(({ assets }) => assets),
      before?.partitions.map(({ assets }) => assets),
    ),
    ['share', ...partitions.map(({ assets }) => `${((100 * assets) / total).toFixed(1)}%`)],
    ...(split.claim
      ? [
          row(
            'groups',
            partitions.map(({ groups = 0 }) => groups),
          ),
        ]
      : []),
    ...labels
      .slice(0, MOST_LABELS_SHOWN)
      .map(({ label, counts }) => row(`  ${label}`, counts, earlierLabels.get(label))),
  ];
  const unshown = labels.length - MOST_LABELS_SHOWN;
  return [
    describeSplitHeading(split),
    ...(split.weakerClaim ? [split.weakerClaim] : []),
    ...tableLines(rows),
    ...(unshown > 0 ? [`  and ${formatCount(unshown)} more labels, which --json lists`] : []),
    ...(split.exclusions ?? []).map(
      ({ reason, assets }) =>
        `Left out ${formatCount(assets)}: ${EXCLUSIONS[reason as Exclusion] ?? reason} (${reason}).`,
    ),
  ];
}
