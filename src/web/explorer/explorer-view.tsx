import './explorer.css';
import { useMutation, useQuery } from '@tanstack/react-query';
import { buildClientSchema, type GraphQLSchema, getIntrospectionQuery, type IntrospectionQuery } from 'graphql';
import { Play } from 'lucide-react';
import { type KeyboardEvent, type ReactNode, useState } from 'react';
import { post, request } from '../api/client.js';
import { AssetsDocument } from '../api/generated.js';
import { refreshAll, useApi } from '../api/hooks.js';
import { setParams, useParams } from '../shell/address.js';
import { useScope } from '../shell/scope.js';
import { Segments } from '../ui/controls.js';
import { Badge, Page } from '../ui/page.js';
import { Empty, Failure, Loaded, Loading } from '../ui/states.js';
import { Editor } from './editor.js';
import { EXAMPLES, type Example, variablesOf } from './examples.js';
import { SchemaDocs } from './schema-docs.js';

const TABS = [
  ['', 'Examples'],
  ['Query', 'Queries'],
  ['Mutation', 'Mutations'],
] as const;

export default function ExplorerView(): ReactNode {
  const schema = useQuery({
    queryKey: ['schema'],
    staleTime: 'static',
    queryFn: async () => buildClientSchema(await request<IntrospectionQuery>(getIntrospectionQuery())),
  });
  const sample = useApi(AssetsDocument, { filter: { present: true }, first: 2 });
  const ids = sample.data?.assets.nodes.map(({ id }) => id) ?? [];
  return (
    <Page title="GraphQL explorer" fills>
      <Loaded query={schema}>
        {(loaded) => (sample.isPending ? <Loading /> : <Explorer schema={loaded} ids={ids} />)}
      </Loaded>
    </Page>
  );
}

function Explorer({ schema, ids }: { schema: GraphQLSchema; ids: string[] }): ReactNode {
  const { example: title } = useParams();
  const example = EXAMPLES.find((each) => each.title === title) ?? EXAMPLES[0]!;
  const [tab, setTab] = useState<(typeof TABS)[number][0]>('');
  return (
    <div className="explorer">
      <aside aria-label="Examples and schema">
        <Segments label="Reference" options={TABS} value={tab} onChange={setTab} />
        {tab ? (
          <SchemaDocs key={tab} schema={schema} root={tab} />
        ) : (
          <ul className="examples">
            {EXAMPLES.map((each, i) => (
              <li key={each.title}>
                {each.section !== EXAMPLES[i - 1]?.section && <h3>{each.section}</h3>}
                <button
                  type="button"
                  aria-current={each === example}
                  onClick={() => setParams({ example: each.title })}
                >
                  {each.title} {each.isMutation && <Badge tone="warn">writes</Badge>}
                </button>
              </li>
            ))}
          </ul>
        )}
      </aside>
      <Workbench key={example.title} example={example} ids={ids} schema={schema} />
    </div>
  );
}

function Workbench({ example, ids, schema }: { example: Example; ids: string[]; schema: GraphQLSchema }): ReactNode {
  const [query, setQuery] = useState(example.query);
  const [variables, setVariables] = useState(variablesOf(example, ids, useScope().split));
  const run = useMutation({
    mutationFn: async () => {
      const given = JSON.parse(variables.trim() || '{}');
      const start = performance.now();
      const answer = await post(query, given);
      return {
        text: JSON.stringify(answer, null, 2),
        ms: Math.round(performance.now() - start),
        failed: 'errors' in answer,
      };
    },
    // It may have been a mutation.
    onSuccess: () => void refreshAll(),
  });

  function onKeyDown(event: KeyboardEvent): void {
    if (event.key !== 'Enter' || !(event.ctrlKey || event.metaKey)) return;
    event.stopPropagation();
    event.preventDefault();
    if (!run.isPending) run.mutate();
  }

  return (
    <>
      <section aria-label="Request" onKeyDownCapture={onKeyDown}>
        <div className="pane-head row">
          <h3 className="grow">Query</h3>
          <button
            type="button"
            className="button primary"
            aria-keyshortcuts="Control+Enter"
            disabled={run.isPending}
            onClick={() => run.mutate()}
          >
            <Play /> Run <kbd>Ctrl ↵</kbd>
          </button>
        </div>
        <Editor label="Query" value={query} schema={schema} onChange={setQuery} />
        <div className="pane-head row">
          <h3>Variables</h3>
        </div>
        <Editor label="Variables" value={variables} onChange={setVariables} />
      </section>
      <section aria-label="Result">
        <div className="pane-head row">
          <h3 className="grow">Result</h3>
          <span className={run.data?.failed ? 'bad-text' : 'muted'} role="status">
            {run.data && `${run.data.failed ? 'Refused' : 'Answered'} in ${run.data.ms} ms`}
          </span>
        </div>
        {run.isIdle && (
          <Empty title="Run the query to see its result">Ctrl+Space completes fields and arguments.</Empty>
        )}
        {run.isPending && <Loading />}
        <Failure error={run.error} />
        {run.data && <Editor label="Answer" value={run.data.text} />}
      </section>
    </>
  );
}
