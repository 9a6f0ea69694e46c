import './splits.css';
import { Plus } from 'lucide-react';
import type { ReactNode } from 'react';
import { formatCount } from '../../model/phrases.js';
import { useScope } from '../shell/scope.js';
import { To } from '../ui/links.js';
import { Page } from '../ui/page.js';
import { ShareBar } from '../ui/partitions.js';
import { Empty } from '../ui/states.js';
import { StateBadge } from '../ui/status.js';
import { Table } from '../ui/table.js';

export function SplitsView(): ReactNode {
  const { splits, versions, may } = useScope();
  const actions = (
    <>
      {versions.length > 1 && (
        <To className="button" path="/splits/compare">
          Compare
        </To>
      )}
      {may('REVIEWER') && (
        <To className="button primary" path="/splits/new">
          <Plus /> New split
        </To>
      )}
    </>
  );
  return (
    <Page title="Splits" actions={actions}>
      {versions.length === 0 ? (
        <Empty title="There are no splits">A new split keeps every group within one partition.</Empty>
      ) : (
        <div className="card flush">
          <Table
            head={[
              'Split',
              'State',
              'Claim',
              'Partitions',
              { number: 'Assets' },
              { number: 'Left out' },
              { number: 'Revision' },
            ]}
          >
            {splits
              .flatMap((split) => split.versions.toReversed())
              .map(({ id, state, claim, partitions, excludedAssets, revision }) => (
                <tr key={id}>
                  <th scope="row">
                    <To className="name" path="/split" params={{ split: id, claim: undefined }}>
                      {id}
                    </To>
                  </th>
                  <td>
                    <StateBadge state={state} />
                  </td>
                  <td>{claim?.name ?? '–'}</td>
                  <td className="bar-cell">
                    <ShareBar partitions={partitions} />
                    <p className="muted small">
                      {partitions.map(({ name, assets }) => `${name} ${formatCount(assets)}`).join(' · ')}
                    </p>
                  </td>
                  <td className="number">{formatCount(partitions.reduce((sum, { assets }) => sum + assets, 0))}</td>
                  <td className="number">{formatCount(excludedAssets)}</td>
                  <td className="number">{revision}</td>
                </tr>
              ))}
          </Table>
        </div>
      )}
    </Page>
  );
}
