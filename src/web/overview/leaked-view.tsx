import type { ReactNode } from 'react';
import { countOf } from '../../model/phrases.js';
import { LeakedDocument } from '../api/generated.js';
import { usePages } from '../api/hooks.js';
import { useParams } from '../shell/address.js';
import { useScope } from '../shell/scope.js';
import { Page } from '../ui/page.js';
import { asNode, Tiles } from '../ui/pictures.js';
import { Empty, Loaded, ShowMore } from '../ui/states.js';

export function LeakedView(): ReactNode {
  const { partition } = useParams();
  const { split = '', chosenClaim: claim } = useScope();
  const pages = usePages(LeakedDocument, { split, claim, partition }, ({ audit }) => audit.leaked);
  return (
    <Page title={partition ? `Leaked into ${partition}` : 'Leaked assets'} under={['/', 'Overview']} scoped>
      <Loaded query={pages}>
        {({ first, items }) =>
          items.length === 0 ? (
            <Empty title="No leak was found here" />
          ) : (
            <>
              <p className="muted">
                {countOf(first.audit.leaked.totalCount, 'asset')} sharing a group or an overlap with an earlier
                partition.
              </p>
              <Tiles nodes={items.map(({ asset }) => asNode(asset))} />
              <ShowMore pages={pages} />
            </>
          )
        }
      </Loaded>
    </Page>
  );
}
