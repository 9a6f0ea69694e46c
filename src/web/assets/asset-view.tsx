import './assets.css';
import type { ReactNode } from 'react';
import { countOf } from '../../model/phrases.js';
import { AssetDocument, type AssetQuery } from '../api/generated.js';
import { useApi } from '../api/hooks.js';
import { useParams } from '../shell/address.js';
import { useScope } from '../shell/scope.js';
import { To } from '../ui/links.js';
import { inWords, shortName } from '../ui/names.js';
import { Card, Facts, Page } from '../ui/page.js';
import { PartitionTag, usePartitions } from '../ui/partitions.js';
import { FULL_PIXELS, PairTile, Thumbnail } from '../ui/pictures.js';
import { Empty, Loaded } from '../ui/states.js';
import { StatusBadge } from '../ui/status.js';
import { Provenance } from './provenance.js';

type Asset = NonNullable<AssetQuery['asset']>;

export function AssetView(): ReactNode {
  const { id = '' } = useParams();
  const query = useApi(AssetDocument, { id, claim: useScope().claim });
  return (
    <Page title={shortName(id) || 'Asset'} under={['/assets', 'Assets']} scoped>
      <Loaded query={query}>
        {({ asset }) =>
          asset ? (
            <div className="columns">
              <div className="stack">
                {asset.previewUrl && (
                  <div className="hero">
                    <Thumbnail asset={asset} pixels={FULL_PIXELS} />
                  </div>
                )}
                <Provenance id={id} />
                <Edges edges={asset.edges} />
              </div>
              <About asset={asset} />
            </div>
          ) : (
            <Empty title="There is no such asset">{id}</Empty>
          )
        }
      </Loaded>
    </Page>
  );
}

function About({ asset }: { asset: Asset }): ReactNode {
  const { id, group, scan } = asset;
  const partition = usePartitions([id]).get(id);
  return (
    <div className="stack">
      <Card title="Placement">
        <Facts
          facts={[
            ['Partition', partition ? <PartitionTag key="tag" name={partition} /> : 'None'],
            [
              'Group',
              group && (
                <To key="group" path="/group" params={{ id: group.id }}>
                  {countOf(group.size, 'asset')}
                </To>
              ),
            ],
          ]}
        />
        <div className="row wrap">
          {partition && (
            <To className="button" path="/why" params={{ ask: 'placed', a: id }}>
              Why is it there?
            </To>
          )}
          <To className="button" path="/why" params={{ a: id }}>
            Trace to another asset
          </To>
        </div>
      </Card>
      <Card title="Details">
        <Facts
          facts={[
            ['ID', id],
            ['Type', inWords(asset.type) + (asset.augmented ? ', augmented' : '')],
            ['Absent', asset.absent && inWords(asset.absent)],
            ['Labels', asset.labels.join(', ')],
            ['Collections', asset.collections.map(({ name }) => name).join(', ')],
            ['Path', asset.path && !id.endsWith(asset.path) && asset.path],
            ['Size', scan?.width && `${scan.width} × ${scan.height}`],
            ['Length', scan?.durationSeconds && `${scan.durationSeconds.toFixed(1)} s`],
            ['File', asset.bytes && countOf(asset.bytes, 'byte')],
            ['Scan', scan ? [inWords(scan.outcome), scan.reason].filter(Boolean).join(': ') : 'Not scanned'],
            ['Captured', asset.capturedAt],
            ['Annotator', asset.annotator],
            ['Licence', asset.license ?? 'Unknown'],
            ['Consent', asset.consent ?? 'Unknown'],
            ['SHA-256', asset.sha256 && <code key="sum">{asset.sha256}</code>],
            ...asset.attributes.map(({ name, value }): [string, string] => [name, value]),
          ]}
        />
      </Card>
    </div>
  );
}

function Edges({ edges: { nodes, totalCount } }: { edges: Asset['edges'] }): ReactNode {
  const note = `${nodes.length < totalCount ? `The strongest ${nodes.length} of ` : ''}${countOf(totalCount, 'edge')}`;
  return (
    <Card title="Similar pictures" note={note}>
      {nodes.length === 0 && <p className="muted">No similarity edge ties it to another asset.</p>}
      <ul className="pairs">
        {nodes.map(({ id, a, b, kind, status, score, evidence }) => (
          <PairTile key={id} a={a} b={b} edgeId={id}>
            <span className="row">
              <span className="grow">
                {inWords(kind)} {score.toFixed(2)}
              </span>
              <StatusBadge status={status} />
            </span>
            <span className="muted small">{evidence}</span>
          </PairTile>
        ))}
      </ul>
    </Card>
  );
}
