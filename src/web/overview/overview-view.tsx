import './overview.css';
import type { ReactNode } from 'react';
import { countOf, formatCount } from '../../model/phrases.js';
import { formatShare } from '../../model/share.js';
import { useScope } from '../shell/scope.js';
import { To } from '../ui/links.js';
import { Card, Notes, Page } from '../ui/page.js';
import { LabelTable, PartitionTiles } from '../ui/partitions.js';
import { Empty, Loaded } from '../ui/states.js';
import { Checks } from './checks.js';
import { Findings } from './findings.js';
import { GroupSizes } from './group-sizes.js';
import { useAudit } from './use-audit.js';
import { type Audit, VerdictBanner } from './verdict.js';

export function OverviewView(): ReactNode {
  const { collections, split } = useScope();
  return (
    <Page title="Overview" scoped={collections.length > 0}>
      {collections.length === 0 ? (
        <Empty
          title="This catalog is empty"
          action={
            <To className="button primary" path="/jobs">
              Add a dataset
            </To>
          }
        >
          Add one here, or run <code>unseen audit PATH</code>.
        </Empty>
      ) : split ? (
        <SplitAudit split={split} />
      ) : (
        <>
          <Empty
            title="There is no split to audit"
            action={
              <To className="button primary" path="/splits/new">
                Make a split
              </To>
            }
          >
            These assets came without partitions.
          </Empty>
          <GroupSizes />
        </>
      )}
    </Page>
  );
}

function SplitAudit({ split }: { split: string }): ReactNode {
  const query = useAudit(split, useScope().chosenClaim);
  const audit = query.error ? undefined : query.data?.audit;
  return (
    <>
      <Loaded query={query} waiting={`Auditing ${split}…`}>
        {({ audit }) => <Summary audit={audit} />}
      </Loaded>
      <div className="columns level">
        {audit && (
          <Card title="Partitions by label" flush note={labelsNote(audit.labels)}>
            <LabelTable
              partitions={audit.partitions}
              rows={audit.labels.nodes.map(({ assets, ...row }) => ({ ...row, counts: assets }))}
            />
          </Card>
        )}
        <GroupSizes />
      </div>
      {audit && <Findings split={split} findings={audit.findings} />}
      {audit && <Checks audit={audit} />}
    </>
  );
}

function labelsNote({ totalCount, nodes }: Audit['labels']): string {
  const all = countOf(totalCount, 'label');
  return nodes.length < totalCount ? `The ${nodes.length} most frequent of ${all}` : all;
}

function Summary({ audit }: { audit: Audit }): ReactNode {
  return (
    <div className="card summary">
      <VerdictBanner audit={audit}>
        {audit.verdict !== 'CLEAN' && (
          <To className="button" path="/review">
            Review
          </To>
        )}
        {audit.verdict === 'LEAKING' && (
          <To className="button primary" path="/splits/new" params={{ strategy: 'REPAIR' }}>
            Repair
          </To>
        )}
      </VerdictBanner>
      <Notes notes={[audit.split.weakerClaim]} />
      <PartitionTiles
        partitions={audit.partitions}
        footer={({ name, assets, leaked }, place) =>
          leaked > 0 ? (
            <To className="bad-text" path="/leaked" params={{ partition: name }}>
              {formatCount(leaked)} leaked ({formatShare(leaked / assets)})
            </To>
          ) : (
            place > 0 && <span className="muted">No leak found</span>
          )
        }
      />
    </div>
  );
}
