import { type ReactNode, useEffect, useState } from 'react';
import { countOf } from '../../model/phrases.js';
import { type SplitInput, SplitPreviewDocument, StartSplitDocument } from '../api/generated.js';
import { useAction, useApi } from '../api/hooks.js';
import { JobLine } from '../jobs/job-line.js';
import { isUnfinished, useJobs } from '../jobs/use-jobs.js';
import { goTo, type Params, setParams, useParams, useSettled } from '../shell/address.js';
import { useScope } from '../shell/scope.js';
import { Field, Form } from '../ui/controls.js';
import { Card, Notes, Page } from '../ui/page.js';
import { LabelTable, PartitionTiles } from '../ui/partitions.js';
import { Failure, Loaded } from '../ui/states.js';
import { Exclusions } from './exclusions.js';
import { SplitField } from './split-field.js';
import {
  FIELDS,
  type FieldName,
  furtherFields,
  hasSource,
  splitInputOf,
  typedIn,
  WAYS,
  type Way,
} from './split-form.js';

const MOST_LABELS = 200;

export function NewSplitView(): ReactNode {
  const [lists, setLists] = useState<Params>({});
  const params = { ...useParams(), ...lists };
  const scope = useScope();
  const way = (Object.keys(WAYS).find((each) => each === params.strategy) ?? 'BALANCED') as Way;
  const options = splitInputOf(way, params, scope);
  const name = way === 'EXTEND' ? (scope.head?.name ?? '') : (params.name ?? '');
  const isReplacing = scope.splits.some((split) => split.name === name.trim() && split.state === 'DRAFT');

  const start = useAction(StartSplitDocument);
  const job = useJobs().data?.jobs.nodes.find(({ id }) => id === start.data?.job?.id);
  const made = job?.result?.split;
  useEffect(() => {
    if (made) goTo('/split', { split: made, claim: undefined });
  }, [made]);
  const isBusy = start.isPending || (start.isSuccess && (!job || isUnfinished(job)));

  const [startsOpen] = useState(furtherFields(way).some((field) => params[field]));
  const fieldFor = (field: FieldName): ReactNode => (
    <SplitField
      key={field}
      field={FIELDS[field]}
      value={typedIn(params, field)}
      onChange={(value) =>
        FIELDS[field].type === 'lines' ? setLists({ ...lists, [field]: value }) : setParams({ [field]: value })
      }
    />
  );

  return (
    <Page title="New split" under={['/splits', 'Splits']} scoped>
      <div className="columns narrow-first">
        <Form
          className="card split-form"
          aria-label="Settings"
          onSubmit={() => start.mutate({ name: name.trim(), options })}
        >
          <Field label="Name">
            <input
              value={name}
              required
              readOnly={way === 'EXTEND'}
              onChange={(event) => setParams({ name: event.target.value })}
            />
          </Field>
          <Field label="Strategy" hint={WAYS[way].does}>
            <select value={way} onChange={(event) => setParams({ strategy: event.target.value })}>
              {Object.entries(WAYS).map(([each, { name: words }]) => (
                <option key={each} value={each}>
                  {words}
                </option>
              ))}
            </select>
          </Field>
          {!hasSource(way) && scope.collections.length > 1 && (
            <Field label="Collection">
              <select
                value={params.collection ?? ''}
                onChange={(event) => setParams({ collection: event.target.value })}
              >
                <option value="">All</option>
                {scope.collections.map((collection) => (
                  <option key={collection.name} value={collection.name}>
                    {collection.name}
                  </option>
                ))}
              </select>
            </Field>
          )}
          {WAYS[way].fields.map(fieldFor)}
          <details open={startsOpen}>
            <summary>Pins, exclusions and licences</summary>
            <div className="stack">{furtherFields(way).map(fieldFor)}</div>
          </details>
          <Notes notes={[isReplacing && !isBusy && `This replaces the draft “${name}”.`]} />
          <Failure error={start.error} />
          <button type="submit" className="button primary" disabled={isBusy || !scope.may('ADMIN')}>
            {scope.may('ADMIN') ? 'Create draft' : 'Creating needs the admin role'}
          </button>
        </Form>
        <div className="stack">
          {job && (
            <div className="card flush">
              <JobLine job={job} />
            </div>
          )}
          <Preview options={options} />
        </div>
      </div>
    </Page>
  );
}

function Preview({ options }: { options: SplitInput }): ReactNode {
  const settled: SplitInput = JSON.parse(useSettled(JSON.stringify(options)));
  const query = useApi(SplitPreviewDocument, { options: settled }, { refetchOnWindowFocus: false });
  return (
    <Loaded query={query} waiting="Working out the balance…">
      {({ splitPreview: { partitions, labels, exclusions, warnings, weakerClaim } }) => (
        <>
          <Card title="Preview" note="Nothing is stored or scanned yet">
            <PartitionTiles partitions={partitions} />
            <Notes notes={[weakerClaim, ...warnings]} />
          </Card>
          <Card
            title="Balance by label"
            flush
            note={`${labels.length > MOST_LABELS ? `${MOST_LABELS} of ` : ''}${countOf(labels.length, 'label')}`}
          >
            <LabelTable partitions={partitions} rows={labels.slice(0, MOST_LABELS)} />
          </Card>
          <Exclusions exclusions={exclusions} />
        </>
      )}
    </Loaded>
  );
}
