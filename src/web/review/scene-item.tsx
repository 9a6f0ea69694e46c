import type { ReactNode } from 'react';
import { SceneDocument, type Status, type StepEndFragment } from '../api/generated.js';
import { useApi } from '../api/hooks.js';
import { NodeLink } from '../ui/links.js';
import { Tiles } from '../ui/pictures.js';
import { Empty, Loaded } from '../ui/states.js';
import { StatusBadge } from '../ui/status.js';
import { DecisionBar, type Handling } from './decision-bar.js';
import { Grounds, History } from './grounds.js';

interface Props extends Handling {
  id: string;
  status: Status;
  /** As in "Accepted a scene of 9 pictures". */
  what: string;
  shown: readonly StepEndFragment[];
  hasMore: boolean;
  evidence: ReactNode;
  outcome: ReactNode;
}

export function SceneItem({ id, status, what, shown, hasMore, evidence, outcome, ...handling }: Props): ReactNode {
  return (
    <section className="item" aria-label="Scene under review">
      <div className="item-head row">
        <div className="row grow">
          <h2 className="sentence">{what}</h2>
          <StatusBadge status={status} />
        </div>
        <NodeLink id={id} kind="scene">
          {hasMore ? `The first ${shown.length} are shown. See all` : 'Open the scene'}
        </NodeLink>
      </div>
      <div className="scene">
        <Tiles nodes={shown} />
      </div>
      <Grounds evidence={evidence} outcome={outcome} />
      <DecisionBar key={id} subject={{ id, status }} what={what} {...handling} />
    </section>
  );
}

/** A scene that another view led to, or that has a verdict already. */
export function UnqueuedScene({ id, ...handling }: { id: string } & Handling): ReactNode {
  const query = useApi(SceneDocument, { id });
  return (
    <Loaded query={query}>
      {({ entity }) =>
        entity && 'status' in entity ? (
          <SceneItem
            id={id}
            status={entity.status}
            what="a scene"
            shown={entity.members.nodes}
            hasMore={entity.members.pageInfo.hasNextPage}
            evidence={
              <>
                <p>Different pictures that share a background or template</p>
                <History reviews={entity.reviews} />
              </>
            }
            outcome={<p>An accepted scene joins all its pictures, under every claim.</p>}
            {...handling}
          />
        ) : (
          <Empty title="There is no such scene">Choose another item, or press S.</Empty>
        )
      }
    </Loaded>
  );
}
