import type { NodeNo } from '../../model/asset.js';
import { nodeId } from '../../model/entity.js';
import { groupId } from '../../model/group.js';
import { countOf, formatCount, listOf } from '../../model/phrases.js';
import type { Catalog } from '../core/catalog.js';
import { getNodes } from '../core/nodes.js';
import { type ReadAt, type View, viewOf } from '../core/view.js';
import { resolveClaim } from '../grouping/claims.js';
import type { EdgeEvidence } from '../grouping/steps.js';
import { resolveSplit, splitsAt } from '../splits/read-splits.js';
import { queueFactsAt } from './queue-facts.js';
import { type QueueKind, type Ranked, rankingOf, sizeOf } from './ranking.js';

const DEFAULT_LIMIT = 20;
/** Of a scene's assets, and of the groups that it would merge. */
const MOST_NAMED = 20;

export type { QueueKind };

export interface QueueOptions {
  claim?: string;
  /** The split whose boundaries count; by default, those of every split. */
  split?: string;
  kinds?: readonly QueueKind[];
  offset?: number;
  /** 20 by default. */
  limit?: number;
}

/** An edge or a scene that awaits a verdict. */
export interface QueueItem {
  /** What to pass to `review`. */
  id: string;
  kind: QueueKind;
  edge?: EdgeEvidence;
  /** `assets` are the first of its `size`. */
  scene?: { size: number; assets: string[]; reason?: string };
  /** The splits in which its assets lie in more than one partition. */
  crosses: { split: string; partitions: string[] }[];
  /** Accepting it would be a new leak: it crosses, and its assets are not in one group already. */
  wouldLeak: boolean;
  /** What accepting it would make one group, with the largest groups named. Null where it would merge nothing. */
  merges: { groups: number; assets: number; largest: { id: string; size: number }[] } | null;
  /** What accepting it would do, as a sentence. */
  consequence: string;
}

export interface ReviewQueue {
  revision: number;
  claim: string;
  /** Of the whole queue, not only this page. */
  total: number;
  /** How many of those would, if accepted, be a new leak. They come first. */
  crossing: number;
  items: QueueItem[];
}

/**
 * A page of the edges and scenes that await a verdict under a claim. First comes what crosses a boundary of a split,
 * with `RELATED` edges last among those since they hold up no audit; then what would merge most; then by score.
 */
export async function reviewQueue(catalog: Catalog, options: QueueOptions & ReadAt = {}): Promise<ReviewQueue> {
  return reviewQueueAt(await viewOf(catalog, options.revision), options);
}

export async function reviewQueueAt(view: View, options: QueueOptions = {}): Promise<ReviewQueue> {
  const { kinds, offset = 0, limit = DEFAULT_LIMIT } = options;
  const claim = await resolveClaim(view, options.claim);
  const splits = options.split === undefined ? await splitsAt(view) : [await resolveSplit(view, options.split)];
  const facts = await queueFactsAt(view, claim, splits);
  const { queue, crossing } = rankingOf(facts, splits, kinds);
  return {
    revision: view.at,
    claim: claim.name,
    total: queue.length,
    crossing,
    items: await describe(view, queue.slice(offset, offset + limit)),
  };
}

async function describe(view: View, page: readonly Ranked[]): Promise<QueueItem[]> {
  const named = ({ assets, groups }: Ranked): NodeNo[] => [
    ...assets.slice(0, MOST_NAMED),
    ...groups.slice(0, MOST_NAMED).map(({ root }) => root),
  ];
  const nodes = await getNodes(view, page.flatMap(named));
  const idOf = (no: NodeNo): string => nodeId(nodes.get(no)!);
  return page.map((ranked) => {
    const { subject, kind, assets, groups, crosses, moved, urgency } = ranked;
    const largest = groups.slice(0, MOST_NAMED).map(({ root, size }) => ({ id: groupId(idOf(root)), size }));
    return {
      id: subject.id,
      kind,
      ...('edge' in subject
        ? { edge: { ...subject.edge, a: idOf(subject.edge.a), b: idOf(subject.edge.b) } }
        : { scene: { size: assets.length, assets: assets.slice(0, MOST_NAMED).map(idOf), reason: subject.reason } }),
      crosses,
      wouldLeak: urgency > 0,
      merges: moved > 0 ? { groups: groups.length, assets: sizeOf(groups), largest } : null,
      consequence: consequenceOf(ranked),
    };
  });
}

function consequenceOf({ kind, groups, crosses }: Ranked): string {
  if (groups.length === 1) return 'Accepting it merges nothing: its assets are in one group already.';
  const sizes = groups.length === 2 ? ` (${groups.map(({ size }) => formatCount(size)).join(' + ')})` : '';
  const merging = `merges ${countOf(groups.length, 'group')} into one of ${countOf(sizeOf(groups), 'asset')}${sizes}`;
  const leaks = crosses.map(({ split, partitions }) => `between ${listOf(partitions)} in "${split}"`);
  const leaking = leaks.length > 0 ? `, and is a leak ${listOf(leaks)}` : '';
  return `Accepting it ${kind === 'CONTAINS' ? 'merges nothing' : merging}${leaking}.`;
}
