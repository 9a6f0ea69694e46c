import { FileText, Film, ImageOff, Shapes } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import type { PicturedFragment, StepEndFragment } from '../api/generated.js';
import { NodeLink, To } from './links.js';
import { keyOf, Name, shortName } from './names.js';
import { PartitionTag, usePartitions } from './partitions.js';

/** Only two sizes, so that the server's and the browser's caches serve every view. */
export const THUMBNAIL_PIXELS = 256;
export const FULL_PIXELS = 1024;

export function pictureUrl(previewUrl: string, pixels: number, seconds?: number): string {
  return `${previewUrl}&size=${pixels}${seconds === undefined ? '' : `&t=${seconds.toFixed(3)}`}`;
}

export function isVideo({ type }: PicturedFragment): boolean {
  return type === 'VIDEO' || type === 'CLIP';
}

interface ThumbnailProps {
  /** Null for an entity. */
  asset: PicturedFragment | null;
  pixels?: number;
  seconds?: number;
}

/** An asset's picture, or a sign for why there is none. The text beside it names it. */
export function Thumbnail({ asset, pixels = THUMBNAIL_PIXELS, seconds }: ThumbnailProps): ReactNode {
  const [failed, setFailed] = useState<string>();
  const url = asset?.previewUrl && pictureUrl(asset.previewUrl, pixels, seconds);
  const sign = !asset ? <Shapes /> : asset.type === 'RECORD' ? <FileText /> : <ImageOff aria-label="No preview" />;
  return (
    <span className="thumbnail">
      {url && url !== failed ? (
        <img key={url} src={url} alt="" loading="lazy" decoding="async" onError={() => setFailed(url)} />
      ) : (
        sign
      )}
      {asset && isVideo(asset) && <Film className="video-sign" aria-label="Video" />}
    </span>
  );
}

export function asNode(asset: PicturedFragment): StepEndFragment {
  return { id: asset.id, kind: 'asset', asset };
}

/** A grid of pictures that lead to their assets, each with its partition in the chosen split. */
export function Tiles({ nodes, small }: { nodes: readonly StepEndFragment[]; small?: boolean }): ReactNode {
  const distinct = [...new Map(nodes.map((node) => [`${node.kind} ${node.id}`, node]))];
  return (
    <ul className={small ? 'tiles compact' : 'tiles'}>
      {Array.from({ length: Math.ceil(distinct.length / TILES_PER_RUN) }, (_, run) => {
        const start = run * TILES_PER_RUN;
        return <TileRun key={start} nodes={distinct.slice(start, start + TILES_PER_RUN)} />;
      })}
    </ul>
  );
}

/** Partitions are fetched run by run, so that a further page asks only about its own assets. */
const TILES_PER_RUN = 60;

function TileRun({ nodes }: { nodes: [key: string, node: StepEndFragment][] }): ReactNode {
  const partitions = usePartitions(nodes.flatMap(([, { asset }]) => asset?.id ?? []));
  return nodes.map(([key, { id, kind, asset }]) => (
    <li key={key}>
      <NodeLink id={id} kind={kind} className="tile">
        <Thumbnail asset={asset} />
        <Name>{asset ? shortName(id) : keyOf(id)}</Name>
        <span className="row muted small">
          <PartitionTag name={asset && partitions.get(id)} />
          <span className="clip">{asset ? (asset.absent?.toLowerCase() ?? asset.labels.join(', ')) : kind}</span>
        </span>
      </NodeLink>
    </li>
  ));
}

/** Two pictures that lead to where they can be judged. */
export function PairTile(props: {
  a: PicturedFragment;
  b: PicturedFragment;
  edgeId?: string;
  children: ReactNode;
}): ReactNode {
  const { a, b, edgeId, children } = props;
  return (
    <li>
      <To
        className="tile"
        title={`${a.id}\n${b.id}`}
        path={edgeId ? '/review' : '/why'}
        params={edgeId ? { item: edgeId } : { a: a.id, b: b.id }}
      >
        <span className="pair">
          <Thumbnail asset={a} />
          <Thumbnail asset={b} />
          <Name>{shortName(a.id)}</Name>
          <Name>{shortName(b.id)}</Name>
        </span>
        {children}
      </To>
    </li>
  );
}
