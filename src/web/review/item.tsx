import type { ReactNode } from 'react';
import { countOf, formatCount, listOf } from '../../model/phrases.js';
import { EdgeDocument, type QueuedFragment, type ReviewedEdgeFragment } from '../api/generated.js';
import { useApi } from '../api/hooks.js';
import { useScope } from '../shell/scope.js';
import { inWords } from '../ui/controls.js';
import { NodeLink, shortName, To } from '../ui/links.js';
import { Badge, When } from '../ui/page.js';
import { asNode, Tiles } from '../ui/pictures.js';
import { Empty, Loaded } from '../ui/states.js';
import { StatusBadge } from '../ui/status.js';
import { Comparison } from './comparison.js';
import { DecisionBar, type Handling } from './decision-bar.js';

export function QueuedItem({ item, ...handling }: { item: QueuedFragment } & Handling): ReactNode {
  const { id, edge, scene, consequence, crosses, merges } = item;
  const outcome = (
    <>
      <p>{consequence}</p>
      <div className="row wrap">
        {crosses.map(({ split, partitions }) => (
          <Badge key={split} tone="bad">
            Crosses {listOf(partitions)}
          </Badge>
        ))}
        <GroupLinks groups={merges?.largest ?? []} />
      </div>
    </>
  );
  if (edge) return <EdgeItem edge={edge} outcome={outcome} {...handling} />;
  const { size, reason, assets, entity } = scene!;
  const what = `a scene of ${countOf(size, 'picture')}`;
  return (
    <section className="item" aria-label="Scene under review">
      <div className="item-head row">
        <h2 className="grow">One scene, {countOf(size, 'picture')}</h2>
        <NodeLink id={entity.id} kind="scene">
          {size > assets.length
            ? `The first ${assets.length} are shown. See all ${formatCount(size)}`
            : 'Open the scene'}
        </NodeLink>
      </div>
      <div className="scene">
        <Tiles nodes={assets.map(asNode)} />
      </div>
      <Grounds evidence={<p>{reason ?? 'They share a background or a template.'}</p>} outcome={outcome} />
      <DecisionBar key={id} subject={{ id, status: 'PENDING' }} what={what} {...handling} />
    </section>
  );
}

/** An edge that another view led to, or that someone has decided meanwhile. */
export function UnqueuedEdge({ id, ...handling }: { id: string } & Handling): ReactNode {
  const query = useApi(EdgeDocument, { id, claim: useScope().claim });
  return (
    <Loaded query={query}>
      {({ edge }) => {
        if (!edge) return <Empty title="That item is not in this part of the queue">Choose another, or press S.</Empty>;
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
      {reviews.slice(-3).map(({ verdict, reviewer, at, reason }) => (
        <p key={at} className="muted">
          {inWords(verdict)} by {reviewer}, <When at={at} />
          {reason && `: ${reason}`}
        </p>
      ))}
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

function Grounds({ evidence, outcome }: { evidence: ReactNode; outcome: ReactNode }): ReactNode {
  return (
    <div className="grounds" aria-live="polite">
      <div>
        <h3>Evidence</h3>
        {evidence}
      </div>
      <div>
        <h3>What it would merge</h3>
        {outcome}
      </div>
    </div>
  );
}

function GroupLinks({ groups }: { groups: { id: string; size: number }[] }): ReactNode {
  return groups.map(({ id, size }) => (
    <To key={id} className="badge plain" path="/group" params={{ id }}>
      Group of {formatCount(size)}
    </To>
  ));
}
