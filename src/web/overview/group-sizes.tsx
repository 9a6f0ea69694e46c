import type { ReactNode } from 'react';
import { countOf, formatCount } from '../../model/phrases.js';
import { GroupSizesDocument } from '../api/generated.js';
import { useApi } from '../api/hooks.js';
import { useScope } from '../shell/scope.js';
import { To } from '../ui/links.js';
import { Card } from '../ui/page.js';
import { Empty, Loaded } from '../ui/states.js';

export function GroupSizes(): ReactNode {
  const query = useApi(GroupSizesDocument, { claim: useScope().claim });
  const bands = query.data?.groupSizes.filter(({ groups }) => groups > 0) ?? [];
  const total = bands.reduce((sum, { groups }) => sum + groups, 0);
  const most = Math.max(...bands.map(({ groups }) => groups));
  return (
    <Card title="Group sizes" note={query.data && `${countOf(total, 'group')} · log scale`}>
      <Loaded query={query}>
        {() =>
          total === 0 ? (
            <Empty title="No groups" />
          ) : (
            <ul className="meters">
              {bands.map(({ min, max, groups }) => (
                <li key={min}>
                  <To path="/groups" params={{ min: String(min) }}>
                    {min === max ? countOf(min, 'asset') : `${formatCount(min)}–${formatCount(max)}`}
                  </To>
                  <progress value={Math.log1p(groups)} max={Math.log1p(most)} aria-hidden="true" />
                  <span className="number">{formatCount(groups)}</span>
                </li>
              ))}
            </ul>
          )
        }
      </Loaded>
    </Card>
  );
}
