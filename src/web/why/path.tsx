import type { ReactNode } from 'react';
import type { PathStepFragment, StepEndFragment } from '../api/generated.js';
import { NodeLink, To } from '../ui/links.js';
import { abridge, inWords, keyOf } from '../ui/names.js';
import { Badge } from '../ui/page.js';
import { PartitionTag, usePartitions } from '../ui/partitions.js';
import { Thumbnail } from '../ui/pictures.js';
import { StatusBadge } from '../ui/status.js';

/** The stops of a path, with what each step rests on between them. */
export function Path({ steps }: { steps: readonly PathStepFragment[] }): ReactNode {
  const stops = steps[0] ? [steps[0].from, ...steps.map(({ to }) => to)] : [];
  const partitions = usePartitions(stops.flatMap(({ asset }) => asset?.id ?? []));
  if (stops.length === 0) return null;
  return (
    <ol className="path" aria-label="Path">
      {stops.map((stop, i) => (
        <li key={`${stop.kind} ${stop.id}`}>
          <Stop stop={stop} partition={stop.asset ? partitions.get(stop.id) : undefined} />
          {steps[i] && <Ground step={steps[i]} />}
        </li>
      ))}
    </ol>
  );
}

function Stop({ stop: { id, kind, asset }, partition }: { stop: StepEndFragment; partition?: string }): ReactNode {
  return (
    <div className="stop row">
      <Thumbnail asset={asset} />
      <div className="grow">
        <NodeLink id={id} kind={kind} className="name">
          {asset ? id : keyOf(id)}
        </NodeLink>
        <div className="row muted">
          <PartitionTag name={partition} />
          {asset ? (asset.absent?.toLowerCase() ?? asset.labels.join(', ')) : inWords(kind)}
        </div>
      </div>
    </div>
  );
}

function Ground({ step: { sentence, from, to, link, edge } }: { step: PathStepFragment }): ReactNode {
  const { kind, status } = (edge ?? link)!;
  return (
    <div className={status === 'CONFIRMED' ? 'ground' : 'ground doubtful'}>
      <div className="row">
        <strong>
          {inWords(kind)} {edge?.score.toFixed(2)}
        </strong>
        {link?.inferred && <Badge>Inferred</Badge>}
        {status !== 'CONFIRMED' && <StatusBadge status={status} />}
        {edge && (
          <To path="/review" params={{ item: edge.id }}>
            Compare the pictures
          </To>
        )}
      </div>
      <p className="muted">{abridge(sentence, from.id, to.id)}</p>
    </div>
  );
}
