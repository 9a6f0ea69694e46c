import { ChevronLeft, ChevronRight } from 'lucide-react';
import { type ReactNode, useEffect, useState } from 'react';
import { countOf, formatCount } from '../../model/phrases.js';
import { QueueDocument, type QueuedFragment, type QueueKind } from '../api/generated.js';
import { useApi } from '../api/hooks.js';
import { setParams, useParams } from '../shell/address.js';
import { useScope } from '../shell/scope.js';
import { Select } from '../ui/controls.js';
import { inWords, Name, shortName } from '../ui/names.js';
import { Badge } from '../ui/page.js';
import { Thumbnail } from '../ui/pictures.js';
import { Empty, Loaded, Loading } from '../ui/states.js';
import { useKeys } from '../ui/use-keys.js';
import { preloadPair } from './frames.js';
import { QueuedItem, UnqueuedEdge } from './item.js';
import { UnqueuedScene } from './scene-item.js';
import type { Verdicts } from './use-verdicts.js';

const PAGE = 40;
const KINDS: QueueKind[] = ['COPY', 'CONTAINS', 'RELATED', 'SCENE'];

/**
 * The address names the item on show. Each verdict reorders the queue, and the next key must still decide the pair
 * that the reviewer is looking at.
 */
export function Queue({ verdicts }: { verdicts: Verdicts }): ReactNode {
  const { item: id, kind = '', skip: skipped } = useParams();
  const { split, claim } = useScope();
  const skip = Math.max(0, Math.floor(Number(skipped)) || 0);
  const query = useApi(QueueDocument, { split, claim, kinds: kind ? [kind as QueueKind] : null, skip, first: PAGE });
  const { nodes = [], totalCount = 0, crossing = 0 } = query.data?.reviewQueue ?? {};
  // What was decided since this answer came. It leaves the list at once, without waiting for the next one.
  const [decided, setDecided] = useState({ since: 0, ids: [] as string[] });
  const gone = decided.since === query.dataUpdatedAt ? decided.ids : [];
  const items = nodes.filter((each) => !gone.includes(each.id));

  const place = items.findIndex((each) => each.id === id);
  const [previous, current, next] = [items[place - 1], items[place], items[place + 1]];
  const [firstId, nextEdge] = [items[0]?.id, next?.edge];
  const hasMore = skip + nodes.length < totalCount;
  const isPastEnd = query.isSuccess && nodes.length === 0 && skip > 0;

  useEffect(() => {
    if (!id && firstId) setParams({ item: firstId });
    if (isPastEnd) turnTo(0);
  }, [id, firstId, isPastEnd]);
  useEffect(() => {
    if (nextEdge) preloadPair(nextEdge);
  }, [nextEdge]);

  function skipItem(): void {
    if (next) setParams({ item: next.id });
    else turnTo(hasMore ? skip + nodes.length : 0);
  }

  function afterVerdict(): void {
    setDecided({ since: query.dataUpdatedAt, ids: [...gone, id!] });
    // An edge that was opened from elsewhere stays on show, with its new status.
    if (current) setParams({ item: (next ?? previous)?.id });
  }

  const back = (): void => previous && setParams({ item: previous.id });
  useKeys({ s: skipItem, arrowright: skipItem, arrowleft: back });

  const handling = { verdicts, onDecided: afterVerdict, onSkip: skipItem };
  return (
    <div className="review">
      <aside className="queue" aria-label="Queue">
        <div className="queue-head row">
          <div className="grow">
            <strong>{query.data ? `${formatCount(totalCount - gone.length)} to review` : 'Queue'}</strong>
            {crossing > 0 && <p className="bad-text small">{formatCount(crossing)} would leak</p>}
          </div>
          <Select
            label="Kind"
            options={[['', 'All'], ...KINDS.map((each) => [each, inWords(each)] as const)]}
            value={kind}
            onChange={(to) => setParams({ kind: to, skip: undefined, item: undefined })}
          />
        </div>
        <ol>
          {items.map((item) => (
            <QueueRow key={item.id} item={item} isCurrent={item === current} />
          ))}
        </ol>
        {totalCount > PAGE && (
          <div className="queue-head row">
            <span className="grow muted">
              {formatCount(skip + 1)}–{formatCount(skip + nodes.length)}
            </span>
            <button
              type="button"
              className="button quiet"
              aria-label="Earlier items"
              disabled={skip === 0}
              onClick={() => turnTo(skip - PAGE)}
            >
              <ChevronLeft />
            </button>
            <button
              type="button"
              className="button quiet"
              aria-label="Later items"
              disabled={!hasMore}
              onClick={() => turnTo(skip + PAGE)}
            >
              <ChevronRight />
            </button>
          </div>
        )}
      </aside>
      <Loaded query={query}>
        {() => {
          if (current) return <QueuedItem item={current} {...handling} />;
          if (id?.startsWith('scene:')) return <UnqueuedScene id={id} {...handling} />;
          if (id) return <UnqueuedEdge id={id} {...handling} />;
          if (totalCount > gone.length) return <Loading />;
          return (
            <Empty title="Nothing awaits a verdict">Doubtful copies, overlaps and scenes come here after a scan.</Empty>
          );
        }}
      </Loaded>
    </div>
  );
}

function turnTo(skip: number): void {
  setParams({ skip: skip > 0 ? String(skip) : undefined, item: undefined });
}

function showInList(row: HTMLElement | null): void {
  row?.scrollIntoView({ block: 'nearest' });
}

function QueueRow({ item, isCurrent }: { item: QueuedFragment; isCurrent: boolean }): ReactNode {
  const { id, kind, edge, scene, wouldLeak } = item;
  return (
    <li>
      <button
        type="button"
        ref={isCurrent ? showInList : undefined}
        aria-current={isCurrent}
        tabIndex={isCurrent ? 0 : -1}
        onClick={() => setParams({ item: id })}
      >
        <Thumbnail asset={edge?.a ?? scene?.assets[0] ?? null} />
        <span className="grow">
          <span className="row">
            <strong>{inWords(kind)}</strong>
            <span className="grow muted">{edge?.score.toFixed(2)}</span>
            {wouldLeak && <Badge tone="bad">would leak</Badge>}
          </span>
          <span className="muted small">
            <Name>{edge ? shortName(edge.a.id) : countOf(scene!.size, 'picture')}</Name>
          </span>
        </span>
      </button>
    </li>
  );
}
