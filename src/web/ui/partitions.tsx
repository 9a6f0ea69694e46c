import { type ReactNode, useMemo } from 'react';
import { countOf, formatCount } from '../../model/phrases.js';
import { formatShare } from '../../model/share.js';
import { PartitionsDocument } from '../api/generated.js';
import { useApi } from '../api/hooks.js';
import { useScope } from '../shell/scope.js';
import { Empty } from './states.js';
import { Table } from './table.js';

/** Each reads on light and on dark, and the first three differ also to colour-blind eyes. */
const USUAL_COLOURS = new Map([
  ['train', '#4c86d9'],
  ['val', '#e0a526'],
  ['test', '#c9569b'],
]);
const FOLD_COLOURS = ['#2aa198', '#7d6ee7', '#e07b39', '#6a9f3c', '#3fb0d9', '#a3765a', '#5b6fb5', '#b5a642'];
export const NO_PARTITION_COLOUR = '#9097a3';

export function colourOf(partition: string, among: readonly { name: string }[] = []): string {
  const place = among.filter(({ name }) => !USUAL_COLOURS.has(name)).findIndex(({ name }) => name === partition);
  return USUAL_COLOURS.get(partition) ?? FOLD_COLOURS[place % FOLD_COLOURS.length] ?? NO_PARTITION_COLOUR;
}

export function PartitionTag({
  name,
  among,
}: {
  name?: string | null;
  among?: readonly { name: string }[];
}): ReactNode {
  const { head } = useScope();
  if (!name) return null;
  return (
    <span className="partition">
      <i style={{ background: colourOf(name, among ?? head?.partitions) }} />
      {name}
    </span>
  );
}

/** Where the chosen split puts each asset, in a word. An asset that it does not cover has no entry. */
export function usePartitions(ids: readonly string[]): ReadonlyMap<string, string> {
  const { head } = useScope();
  const variables = { ids: [...ids], split: head?.id ?? '' };
  const { data } = useApi(PartitionsDocument, variables, { enabled: Boolean(head) && ids.length > 0 });
  return useMemo(() => {
    const places = new Map<string, string>();
    const { ids: asked = [], partitions = [], exclusions = [], listedTwice = [] } = data?.membership ?? {};
    asked.forEach((id, i) => {
      const place = listedTwice.includes(id) ? 'several' : (partitions[i] ?? (exclusions[i] && 'left out'));
      if (place) places.set(id, place);
    });
    return places;
  }, [data]);
}

interface Sized {
  name: string;
  assets: number;
}

/** The partitions' shares as one bar. */
export function ShareBar({ partitions }: { partitions: readonly Sized[] }): ReactNode {
  const words = partitions.map(({ name, assets }) => `${name} ${formatCount(assets)}`).join(', ');
  return (
    <div className="share-bar" role="img" aria-label={words} title={words}>
      {partitions.map(
        ({ name, assets }) =>
          assets > 0 && <i key={name} style={{ flexGrow: assets, background: colourOf(name, partitions) }} />,
      )}
    </div>
  );
}

interface PartitionTilesProps<Partition> {
  partitions: readonly Partition[];
  footer?: (partition: Partition, place: number) => ReactNode;
}

export function PartitionTiles<Partition extends Sized & { groups: number | null }>({
  partitions,
  footer,
}: PartitionTilesProps<Partition>): ReactNode {
  const total = partitions.reduce((sum, { assets }) => sum + assets, 0);
  return (
    <div className="stack tight">
      <ShareBar partitions={partitions} />
      <ul className="partition-tiles">
        {partitions.map((partition, place) => (
          <li key={partition.name}>
            <PartitionTag name={partition.name} among={partitions} />
            <p className="partition-size">
              <strong className="figure">{formatCount(partition.assets)}</strong>
              <span className="muted">
                {formatShare(partition.assets / (total || 1))}
                {partition.groups !== null && ` · ${countOf(partition.groups, 'group')}`}
              </span>
            </p>
            {footer?.(partition, place)}
          </li>
        ))}
      </ul>
    </div>
  );
}

interface LabelRow {
  label: string;
  counts: number[];
  leaked?: number[];
}

/** Partitions by label. */
export function LabelTable({ partitions, rows }: { partitions: readonly Sized[]; rows: LabelRow[] }): ReactNode {
  if (rows.length === 0) return <Empty title="No labels">These assets have none.</Empty>;
  return (
    <Table
      capped
      head={[
        'Label',
        'Shares',
        ...partitions.map(({ name }) => ({ number: <PartitionTag name={name} among={partitions} /> })),
      ]}
    >
      {rows.map(({ label, counts, leaked }) => (
        <tr key={label}>
          <th scope="row">{label}</th>
          <td className="bar-cell">
            <ShareBar partitions={partitions.map(({ name }, i) => ({ name, assets: counts[i]! }))} />
          </td>
          {partitions.map(({ name }, i) => (
            <td key={name} className="number">
              {Boolean(leaked?.[i]) && <span className="bad-text small">{formatCount(leaked![i]!)} leaked of </span>}
              {formatCount(counts[i]!)}
            </td>
          ))}
        </tr>
      ))}
    </Table>
  );
}
