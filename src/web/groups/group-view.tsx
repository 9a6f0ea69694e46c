import { lazy, type ReactNode, Suspense, useState } from 'react';
import { countOf, formatCount } from '../../model/phrases.js';
import { type GroupFlag, GroupMembersDocument, GroupShapeDocument, type GroupShapeQuery } from '../api/generated.js';
import { useApi, usePages } from '../api/hooks.js';
import { useParams } from '../shell/address.js';
import { useScope } from '../shell/scope.js';
import { To } from '../ui/links.js';
import { abridge } from '../ui/names.js';
import { Card, Notes, Page } from '../ui/page.js';
import { asNode, Tiles } from '../ui/pictures.js';
import { Boundary, Empty, Loaded, Loading, ShowMore } from '../ui/states.js';

const GroupGraph = lazy(() => import('./group-graph.js'));

type Shape = NonNullable<GroupShapeQuery['group']>;

const FLAGS: Record<GroupFlag, string> = {
  OVERSIZED: 'This group holds a large share of all assets.',
  LONG_CHAIN: 'Some of its assets are many steps apart.',
};

export function GroupView(): ReactNode {
  const { id = '' } = useParams();
  const { claim, head } = useScope();
  const members = usePages(GroupMembersDocument, { id, claim }, ({ group }) => group?.assets);
  // Reading the whole group takes longer, and a server answers one query at a time.
  const shape = useApi(
    GroupShapeDocument,
    { id, claim, split: head?.id },
    { enabled: members.isSuccess, structuralSharing: false, refetchOnWindowFocus: false },
  );
  const size = members.data?.first.group?.assets.totalCount;
  return (
    <Page title={size ? `Group of ${countOf(size, 'asset')}` : 'Group'} under={['/groups', 'Groups']} scoped>
      <Loaded query={members}>
        {({ first, items }) =>
          first.group ? (
            <>
              <div className="group-shape">
                <Loaded query={shape} waiting="Reading the whole group…">
                  {({ group }) => group && <ShapeOf key={id} shape={group} />}
                </Loaded>
              </div>
              <Card title="Members" note={<code>{id}</code>}>
                <Tiles nodes={items.map(asNode)} />
                <ShowMore pages={members} />
              </Card>
            </>
          ) : (
            <Empty title="There is no such group under this claim">
              A group is named after its oldest asset, so a merge can change its ID. Open it from one of its assets.
            </Empty>
          )
        }
      </Loaded>
    </Page>
  );
}

function ShapeOf({ shape }: { shape: Shape }): ReactNode {
  const { graph, bridges, flags, diameter } = shape;
  const [selected, select] = useState<string>();
  const noGraph = (
    <Empty title="The graph cannot be drawn">It needs WebGL. The bridges and members are listed here too.</Empty>
  );
  return (
    <>
      <section className="card flush graph" aria-label="Graph">
        <Boundary instead={noGraph}>
          <Suspense fallback={<Loading />}>
            <GroupGraph shape={shape} selected={selected} onSelect={select} />
          </Suspense>
        </Boundary>
      </section>
      <Card title="Bridges" note={`${formatCount(bridges.totalCount)} · ${countOf(diameter, 'step')} across`}>
        <Notes
          notes={[
            flags.length > 0 && `${flags.map((flag) => FLAGS[flag]).join(' ')} A wrong link may be the cause.`,
            graph.truncated && `Only the nearest ${formatCount(graph.nodes.length)} nodes are drawn.`,
          ]}
        />
        <p className="muted">
          {bridges.totalCount > 0
            ? 'Each alone holds two parts together. The most even division comes first.'
            : 'No one link holds two parts of it together.'}
        </p>
        <ol className="bridges">
          {bridges.nodes.map(({ assetsAtFrom, assetsAtTo, step: { from, to, sentence, edge } }) => (
            <li key={sentence}>
              <div className="row">
                <strong className="grow">
                  Joins {formatCount(assetsAtFrom)} and {formatCount(assetsAtTo)}
                </strong>
                <button type="button" className="link" onClick={() => select(from.id)}>
                  Show
                </button>
                {edge ? (
                  <To path="/review" params={{ item: edge.id }}>
                    Review
                  </To>
                ) : (
                  <To path="/why" params={{ a: from.id, b: to.id }}>
                    Trace
                  </To>
                )}
              </div>
              <p className="muted small" title={sentence}>
                {abridge(sentence, from.id, to.id)}
              </p>
            </li>
          ))}
        </ol>
      </Card>
    </>
  );
}
