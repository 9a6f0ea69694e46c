import { Download, Lock } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import { countOf } from '../../model/phrases.js';
import { SplitDocument, type SplitQuery } from '../api/generated.js';
import { useApi } from '../api/hooks.js';
import { useScope } from '../shell/scope.js';
import { To } from '../ui/links.js';
import { inWords } from '../ui/names.js';
import { Card, Facts, Notes, Page } from '../ui/page.js';
import { PartitionTiles } from '../ui/partitions.js';
import { Empty, Loaded } from '../ui/states.js';
import { StateBadge } from '../ui/status.js';
import { Exclusions } from './exclusions.js';
import { FreezeDialog } from './freeze-dialog.js';

type Split = NonNullable<SplitQuery['split']>;

const DOWNLOADS = [
  ['manifest', 'manifest.jsonl', 'A line for each asset'],
  ['header', 'manifest.header.json', 'Beside the manifest, it lets "unseen verify" check it'],
  ['report', 'report.html', 'The audit as one page, with pictures'],
  ['publicAssets', 'assets.jsonl', 'For the public: keyed IDs, groups and partitions'],
  ['publicAudit', 'audit.json', 'For the public: the audit’s totals'],
] as const;

const LISTS: Record<string, string> = { pin: 'Pinned', exclude: 'Excluded', trainOnly: 'Train only' };

export function SplitView(): ReactNode {
  const { split: name = '', may } = useScope();
  const query = useApi(SplitDocument, { name });
  const split = query.data?.split;
  const [isFreezing, setFreezing] = useState(false);
  const [warnings, setWarnings] = useState<string[]>([]);
  const actions = split && (
    <>
      <To className="button" path="/" params={{ split: split.id }}>
        Audit
      </To>
      <To className="button" path="/splits/compare" params={{ split: split.id }}>
        Compare
      </To>
      {may('ADMIN') &&
        (split.frozen ? (
          <To className="button" path="/splits/new" params={{ split: split.id, strategy: 'EXTEND' }}>
            Next version
          </To>
        ) : (
          <button type="button" className="button primary" onClick={() => setFreezing(true)}>
            <Lock /> Freeze
          </button>
        ))}
    </>
  );
  return (
    <Page title={split?.id ?? name} under={['/splits', 'Splits']} actions={actions}>
      <Notes notes={warnings} />
      <Loaded query={query}>
        {({ split }) => (split ? <Contents split={split} /> : <Empty title="There is no such split" />)}
      </Loaded>
      {isFreezing && split && (
        <FreezeDialog
          split={split}
          onClose={(given = []) => {
            setFreezing(false);
            setWarnings(given);
          }}
        />
      )}
    </Page>
  );
}

function Contents({ split }: { split: Split }): ReactNode {
  const { state, partitions, settings, frozen } = split;
  const downloads = DOWNLOADS.filter(([field]) => split[field]);
  return (
    <>
      <Notes
        notes={[
          split.weakerClaim,
          split.redacted && 'Something in it was erased after it was frozen, so its manifest has other checksums now.',
        ]}
      />
      <Card title="Partitions" note={<StateBadge state={state} />}>
        <PartitionTiles partitions={partitions} />
      </Card>
      <div className="columns">
        <div className="stack">
          {frozen && (
            <Card title="Freeze" note={`Audited at revision ${frozen.revision}`}>
              <Facts
                facts={[
                  [
                    'Checksum',
                    <code key="sum" className="whole">
                      {frozen.checksum}
                    </code>,
                  ],
                  ['Waivers', frozen.waivers.join(', ') || 'None'],
                  ...frozen.partitions.map(({ name, checksum }): [string, ReactNode] => [
                    name,
                    <code key={name} className="muted">
                      {checksum}
                    </code>,
                  ]),
                ]}
              />
            </Card>
          )}
          <Card title="How it was made">
            <Facts
              facts={[
                ['Collections', split.collections.join(', ')],
                ['Strategy', settings ? inWords(settings.strategy) : 'It came with the dataset'],
                ['Claim', split.claim?.name],
                ['Seed', settings?.seed],
                ['Also balanced', settings?.balance?.join(', ')],
                ['Kept whole', settings?.keep?.toLowerCase()],
                ['Licences', settings?.licenses?.join(', ')],
                ['Consents', settings?.consents?.join(', ')],
                ...(settings?.lists ?? []).map(({ role, entries }): [string, string] => [
                  LISTS[role] ?? role,
                  countOf(entries, 'name'),
                ]),
                ['Extends', split.extends?.id],
                ['From', split.from?.id],
                ['Revision', split.revision],
              ]}
            />
          </Card>
          <Exclusions exclusions={split.exclusions} />
        </div>
        <Card title="Download" flush>
          {downloads.length === 0 && <Empty title="Downloads need the reviewer role" />}
          {downloads.map(([field, file, purpose]) => (
            <a key={field} className="download row" href={split[field]!} download>
              <Download />
              <span className="grow">
                <strong className="clip">{file}</strong>
                <span className="muted small">{purpose}</span>
              </span>
            </a>
          ))}
        </Card>
      </div>
    </>
  );
}
