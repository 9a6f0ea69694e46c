import { ArrowRight } from 'lucide-react';
import type { ReactNode } from 'react';
import { countOf, formatCount } from '../../model/phrases.js';
import {
  type DifferenceKind,
  PreviousDocument,
  SplitDiffDocument,
  type SplitDiffQuery,
  type SplitHeadFragment,
} from '../api/generated.js';
import { useApi, usePages } from '../api/hooks.js';
import { setParams, useParams } from '../shell/address.js';
import { useScope } from '../shell/scope.js';
import { Segments, Select } from '../ui/controls.js';
import { NodeLink, To } from '../ui/links.js';
import { abridge, inWords } from '../ui/names.js';
import { Badge, Card, Page, splitOptions } from '../ui/page.js';
import { PartitionTag, PartitionTiles } from '../ui/partitions.js';
import { Thumbnail } from '../ui/pictures.js';
import { Empty, Loaded, Loading, ShowMore } from '../ui/states.js';
import { Table } from '../ui/table.js';

type Difference = SplitDiffQuery['splitDiff']['differences']['nodes'][number];

const KINDS: DifferenceKind[] = ['MOVED', 'ADDED', 'REMOVED', 'RELABELLED', 'REANNOTATED', 'REPLACED'];

export function CompareView(): ReactNode {
  const { versions, head } = useScope();
  const params = useParams();
  const newest = versions.filter(({ state }) => state !== 'IMPORTED').sort((a, b) => b.revision - a.revision)[0];
  const to = (!params.split && newest) || head;
  const previous = useApi(PreviousDocument, { name: to?.id ?? '' }, { enabled: Boolean(to) && !params.from });
  const fromId = params.from ?? previous.data?.split?.previous?.id;
  const from = versions.find(({ id }) => id === fromId) ?? versions.find((version) => version !== to);
  const options = splitOptions(versions);
  const choices = from && to && (
    <>
      <Select label="From" options={options} value={from.id} onChange={(id) => setParams({ from: id })} />
      <Select label="To" options={options} value={to.id} onChange={(id) => setParams({ split: id, from: from.id })} />
    </>
  );
  return (
    <Page title="Compare" under={['/splits', 'Splits']} actions={choices}>
      {previous.isLoading ? (
        <Loading />
      ) : from && to ? (
        <Differences from={from} to={to} />
      ) : (
        <Empty title="Comparing takes two splits, or two versions of one" />
      )}
    </Page>
  );
}

function Differences({ from, to }: { from: SplitHeadFragment; to: SplitHeadFragment }): ReactNode {
  const { kind: asked } = useParams();
  const kind = KINDS.find((each) => each === asked);
  const pages = usePages(
    SplitDiffDocument,
    { from: from.id, to: to.id, kind },
    ({ splitDiff }) => splitDiff.differences,
  );
  return (
    <>
      <div className="columns even">
        <Card title={`From ${from.id}`}>
          <PartitionTiles partitions={from.partitions} />
        </Card>
        <Card title={`To ${to.id}`}>
          <PartitionTiles partitions={to.partitions} />
        </Card>
      </div>
      <Loaded query={pages} waiting="Comparing every asset…">
        {({ first: { splitDiff }, items }) => (
          <>
            <div className="row wrap">
              <Segments
                label="Kind of difference"
                options={[
                  ['', 'All'],
                  ...KINDS.map(
                    (each) => [each, `${inWords(each)} ${formatCount(splitDiff[each].totalCount)}`] as const,
                  ),
                ]}
                value={kind ?? ''}
                onChange={(chosen) => setParams({ kind: chosen })}
              />
              <span className="grow muted number">{countOf(splitDiff.unchanged, 'asset')} unchanged</span>
            </div>
            {items.length === 0 ? (
              <Empty title="No differences" />
            ) : (
              <div className="card flush">
                <Table head={['Asset', 'Difference', 'Change', 'Reason']}>
                  {items.map((item) => (
                    <DifferenceRow key={`${item.kind} ${item.id}`} difference={item} from={from} to={to} />
                  ))}
                </Table>
              </div>
            )}
            <ShowMore pages={pages} />
          </>
        )}
      </Loaded>
    </>
  );
}

function DifferenceRow({
  difference,
  from,
  to,
}: { difference: Difference } & Record<'from' | 'to', SplitHeadFragment>): ReactNode {
  const { id, kind, asset, partition, fromPartition, exclusion, labels, fromLabels } = difference;
  const then = <ArrowRight aria-label="to" className="muted" />;
  return (
    <tr>
      <th scope="row">
        <div className="row">
          <Thumbnail asset={asset} />
          <NodeLink id={id} className="name">
            {abridge(id, id)}
          </NodeLink>
        </div>
      </th>
      <td>
        <Badge>{inWords(kind)}</Badge>
      </td>
      <td>
        <div className="row">
          {kind === 'MOVED' && (
            <>
              <PartitionTag name={fromPartition ?? 'left out'} among={from.partitions} /> {then}
            </>
          )}
          {kind === 'RELABELLED' ? (
            <>
              {fromLabels?.join(', ') || 'none'} {then} {labels?.join(', ') || 'none'}
            </>
          ) : (
            <PartitionTag name={partition ?? 'left out'} />
          )}
        </div>
      </td>
      <td>
        <To path="/why" params={{ ask: 'placed', a: id, split: (kind === 'REMOVED' ? from : to).id }}>
          {exclusion ? inWords(exclusion) : 'Why'}
        </To>
      </td>
    </tr>
  );
}
