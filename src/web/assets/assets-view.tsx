import { Search } from 'lucide-react';
import type { ReactNode } from 'react';
import { countOf } from '../../model/phrases.js';
import { AssetCountDocument, type AssetFilter, AssetsDocument, type AssetType } from '../api/generated.js';
import { useApi, usePages } from '../api/hooks.js';
import { setParams, useParams, useSettled } from '../shell/address.js';
import { useScope } from '../shell/scope.js';
import { Select } from '../ui/controls.js';
import { inWords } from '../ui/names.js';
import { Page } from '../ui/page.js';
import { asNode, Tiles } from '../ui/pictures.js';
import { Empty, Loaded, ShowMore } from '../ui/states.js';

const TYPES: AssetType[] = ['IMAGE', 'FRAME', 'VIDEO', 'CLIP', 'RECORD'];
const STATES = [
  ['', 'Present'],
  ['absent', 'Absent'],
] as const;
const PAGE = 60;

export function AssetsView(): ReactNode {
  const { q = '', label = '', collection = '', type = '', state = '' } = useParams();
  const { collections } = useScope();
  const filter: AssetFilter = {
    idContains: useSettled(q) || null,
    label: useSettled(label) || null,
    collections: collection ? [collection] : null,
    type: (type as AssetType) || null,
    present: !state,
  };
  const pages = usePages(AssetsDocument, { filter, first: PAGE }, ({ assets }) => assets);
  // Counting reads every match, so the first page does not wait for it.
  const count = useApi(AssetCountDocument, { filter }, { enabled: pages.isSuccess }).data?.assets.totalCount;
  return (
    <Page title="Assets" scoped>
      <search className="row wrap">
        <div className="with-icon search">
          <Search />
          <input
            type="search"
            aria-label="ID contains"
            placeholder="ID contains…"
            value={q}
            onChange={(event) => setParams({ q: event.target.value })}
          />
        </div>
        <input
          aria-label="Label"
          placeholder="Label is…"
          value={label}
          onChange={(event) => setParams({ label: event.target.value })}
        />
        <Select
          label="Collection"
          options={[['', 'All'], ...collections.map(({ name }) => [name, name] as const)]}
          value={collection}
          onChange={(to) => setParams({ collection: to })}
        />
        <Select
          label="Type"
          options={[['', 'All'], ...TYPES.map((each) => [each, inWords(each)] as const)]}
          value={type}
          onChange={(to) => setParams({ type: to })}
        />
        <Select label="State" options={STATES} value={state} onChange={(to) => setParams({ state: to })} />
        <span className="grow muted number" role="status">
          {count !== undefined && countOf(count, 'asset')}
        </span>
      </search>
      <Loaded query={pages}>
        {({ items }) =>
          items.length > 0 ? (
            <Tiles nodes={items.map(asNode)} />
          ) : (
            <Empty title="No asset matches">IDs and labels are matched in their letter case.</Empty>
          )
        }
      </Loaded>
      <ShowMore pages={pages} />
    </Page>
  );
}
