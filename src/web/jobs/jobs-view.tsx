import type { ReactNode } from 'react';
import { MediaRootsDocument, StartAuditDocument, StartIngestDocument, StartScanDocument } from '../api/generated.js';
import { useAction, useApi } from '../api/hooks.js';
import { useScope } from '../shell/scope.js';
import { Field, Form } from '../ui/controls.js';
import { Card, Page } from '../ui/page.js';
import { Empty, Failure, Loaded } from '../ui/states.js';
import { JobLine } from './job-line.js';
import { useJobs } from './use-jobs.js';

export function JobsView(): ReactNode {
  const { may } = useScope();
  const query = useJobs();
  return (
    <Page title="Jobs" scoped={may('ADMIN')}>
      {may('REVIEWER') ? (
        <div className="columns">
          <Card title="Latest jobs" flush>
            <Loaded query={query}>
              {({ jobs: { nodes } }) =>
                nodes.length > 0 ? (
                  nodes.map((job) => <JobLine key={job.id} job={job} />)
                ) : (
                  <Empty title="No jobs yet">
                    Ingests, scans, splits and audits that are started here show their progress.
                  </Empty>
                )
              }
            </Loaded>
          </Card>
          {may('ADMIN') && (
            <div className="stack">
              <StartIngest />
              <StartChecks />
            </div>
          )}
        </div>
      ) : (
        <Empty title="Jobs need the reviewer role" />
      )}
    </Page>
  );
}

function StartIngest(): ReactNode {
  const ingest = useAction(StartIngestDocument);
  const roots = useApi(MediaRootsDocument).data?.mediaRoots;
  const hint =
    roots && (roots.length > 0 ? `Under ${roots.join(' or ')}` : 'Start the server with --media-root first.');
  return (
    <Card title="Add a dataset">
      <Form
        className="stack"
        onSubmit={({ path, collection, table, pattern }) =>
          ingest.mutate({
            path: path!,
            options: { collection: collection || null, table: table || null, patterns: pattern ? [pattern] : null },
          })
        }
      >
        <Field label="Folder or table on the server" hint={hint}>
          <input name="path" required />
        </Field>
        <Field label="Table of further fields">
          <input name="table" placeholder="None" />
        </Field>
        <Field label="Fields in the paths" hint="Such as {split}/{label}/{identity}_{*}.png">
          <input name="pattern" placeholder="None" />
        </Field>
        <Field label="Collection">
          <input name="collection" placeholder="The folder's name" />
        </Field>
        <Failure error={ingest.error} />
        <button type="submit" className="button primary" disabled={ingest.isPending}>
          Ingest
        </button>
      </Form>
    </Card>
  );
}

function StartChecks(): ReactNode {
  const { split, chosenClaim: claim } = useScope();
  const [scan, audit] = [useAction(StartScanDocument), useAction(StartAuditDocument)];
  return (
    <Card title="Look for copies">
      <p className="muted">A scan compares the pictures that are new. Until then they leave an audit unresolved.</p>
      <div className="row wrap">
        <button type="button" className="button" disabled={scan.isPending} onClick={() => scan.mutate({})}>
          Scan
        </button>
        {split && (
          <button
            type="button"
            className="button"
            disabled={audit.isPending}
            onClick={() => audit.mutate({ split, claim })}
          >
            Scan and audit
          </button>
        )}
      </div>
      <Failure error={scan.error ?? audit.error} />
    </Card>
  );
}
