import type { ReactNode } from 'react';
import { countOf, listOf } from '../../model/phrases.js';
import { EdgeDocument, type QueuedFragment, type ReviewedEdgeFragment } from '../api/generated.js';
import { useApi } from '../api/hooks.js';
import { useScope } from '../shell/scope.js';
import { To } from '../ui/links.js';
import { inWords, shortName } from '../ui/names.js';
import { Badge } from '../ui/page.js';
import { asNode } from '../ui/pictures.js';
import { Empty, Loaded } from '../ui/states.js';
import { StatusBadge } from '../ui/status.js';
import { Comparison } from './comparison.js';
import { DecisionBar, type Handling } from './decision-bar.js';
import { Grounds, GroupLinks, History } from './grounds.js';
import { SceneItem } from './scene-item.js';

export function QueuedItem({ item, ...handling }: { item: QueuedFragment } & Handling): ReactNode {
  const { id, edge, scene, consequence, crosses, wouldLeak, merges } = item;
  const outcome = (
    <>
      <p>{consequence}</p>
      <div className="row wrap">
        {crosses.map(({ split, partitions }) => (
          <Badge key={split} tone={wouldLeak ? 'bad' : 'plain'}>
            Crosses {listOf(partitions)}
          </Badge>
        ))}
        <GroupLinks groups={merges?.largest ?? []} />
      </div>
    </>
  );
  if (edge) return <EdgeItem edge={edge} outcome={outcome} {...handling} />;
  const { size, reason, assets } = scene!;
  return (
    <SceneItem
      id={id}
      status="PENDING"
      what={`a scene of ${countOf(size, 'picture')}`}
      shown={assets.map(asNode)}
      hasMore={size > assets.length}
      evidence={<p className="sentence">{reason}</p>}
      outcome={outcome}
      {...handling}
    />
  );
}

/** An edge that another view led to, or that someone has decided meanwhile. */
export function UnqueuedEdge({ id, ...handling }: { id: string } & Handling): ReactNode {
  const query = useApi(EdgeDocument, { id, claim: useScope().claim });
  return (
    <Loaded query={query}>
      {({ edge }) => {
        if (!edge) return <Empty title="There is no such edge">Choose another item, or press S.</Empty>;
        const groups = [edge.a.group, edge.b.group].filter((group) => group !== null);
        const isOneGroup = groups.length === 2 && groups[0]!.id === groups[1]!.id;
        const outcome = (
          <>
            <p>
              {isOneGroup &&
                'The two are in one group now. Rejecting this edge parts them unless another path joins them.'}
              {!isOneGroup &&
                (edge.kind === 'CONTAINS'
                  ? 'An overlap merges no groups, but across a boundary it is a leak.'
                  : 'The two are in different groups, which accepting it merges.')}
            </p>
            <div className="row wrap">
              <GroupLinks groups={isOneGroup ? groups.slice(1) : groups} />
            </div>
          </>
        );
        return <EdgeItem edge={edge} outcome={outcome} {...handling} />;
      }}
    </Loaded>
  );
}

function EdgeItem({
  edge,
  outcome,
  ...handling
}: { edge: ReviewedEdgeFragment; outcome: ReactNode } & Handling): ReactNode {
  const { id, kind, status, score, evidence, method, version, a, b, reviews } = edge;
  const heading = (
    <div className="row grow">
      <h2>{inWords(kind)}</h2>
      <StatusBadge status={status} />
    </div>
  );
  const grounds = (
    <>
      <p className="sentence">{evidence}</p>
      <p className="muted">
        Score {score.toFixed(3)} by {method} ({version}) ·{' '}
        <To path="/why" params={{ a: a.id, b: b.id }}>
          Other paths
        </To>
      </p>
      <History reviews={reviews} />
    </>
  );
  return (
    <section className="item" aria-label="Pair under review">
      <Comparison edge={edge} heading={heading} />
      <Grounds evidence={grounds} outcome={outcome} />
      <DecisionBar key={id} subject={{ id, status }} what={`${shortName(a.id)} and ${shortName(b.id)}`} {...handling} />
    </section>
  );
}
