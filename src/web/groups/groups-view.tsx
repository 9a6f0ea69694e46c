import './groups.css';
import type { ReactNode } from 'react';
import { countOf } from '../../model/phrases.js';
import { GroupsDocument } from '../api/generated.js';
import { usePages } from '../api/hooks.js';
import { setParams, useParams, useSettled } from '../shell/address.js';
import { useScope } from '../shell/scope.js';
import { To } from '../ui/links.js';
import { Name, shortName } from '../ui/names.js';
import { Page } from '../ui/page.js';
import { Thumbnail } from '../ui/pictures.js';
import { Empty, Loaded, ShowMore } from '../ui/states.js';

export function GroupsView(): ReactNode {
  const { min = '' } = useParams();
  const minSize = Math.max(1, Math.floor(Number(useSettled(min))) || 1);
  const pages = usePages(GroupsDocument, { claim: useScope().claim, minSize }, ({ groups }) => groups);
  return (
    <Page title="Groups" scoped>
      <div className="row">
        <label className="row muted">
          At least
          <input
            type="number"
            min={1}
            placeholder="1"
            value={min}
            onChange={(event) => setParams({ min: event.target.value })}
          />
          assets
        </label>
        <span className="grow muted number" role="status">
          {pages.data && `${countOf(pages.data.first.groups.totalCount, 'group')}, largest first`}
        </span>
      </div>
      <Loaded query={pages}>
        {({ items }) =>
          items.length === 0 ? (
            <Empty title={minSize > 1 ? 'No group is that large' : 'No groups'} />
          ) : (
            <ul className="pairs">
              {items.map(({ id, size, assets: { nodes } }) => (
                <li key={id}>
                  <To className="tile" path="/group" params={{ id }}>
                    <span className="mosaic">
                      {nodes.map((asset) => (
                        <Thumbnail key={asset.id} asset={asset} />
                      ))}
                    </span>
                    <span className="row">
                      <strong>{countOf(size, 'asset')}</strong>
                      <span className="grow clip muted number">
                        {[...new Set(nodes.flatMap(({ labels }) => labels))].join(', ')}
                      </span>
                    </span>
                    <span className="muted small">
                      <Name>{shortName(nodes[0]!.id)}</Name>
                    </span>
                  </To>
                </li>
              ))}
            </ul>
          )
        }
      </Loaded>
      <ShowMore pages={pages} />
    </Page>
  );
}
