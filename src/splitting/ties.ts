import type { NodeNo } from '../model/asset.js';
import { groupBy } from '../model/batches.js';
import { bindsEdge, bindsLink, statusUnder } from '../model/claim.js';
import { STATUSES } from '../model/edge.js';
import { countOf, listOf } from '../model/phrases.js';
import { isPlaceholder } from '../model/scene.js';
import type { Exclusion } from '../model/split.js';
import { isContainment } from './augmentations.js';
import type { Board } from './board.js';

/** Evidence that does not join groups, yet should not cross a boundary. */
export interface Tie {
  members: NodeNo[];
  /** Set where it must never cross: the reason for leaving one side out. Without it, it may be cut. */
  exclusion?: Exclusion;
  kind: 'pair' | 'scene' | 'unconfirmed link';
  /** The entity that the members share. */
  entity?: NodeNo;
  /** The member that holds the other, as a mosaic does. */
  container?: NodeNo;
}

/** The ties between different groups, the strongest first. */
export function findTies(board: Board): Tie[] {
  const { snapshot, request, rootOf } = board;
  const pairs = snapshot.edges
    .filter((edge) => statusUnder(request.claim, edge) !== 'REJECTED' && !bindsEdge(request.claim, edge))
    .sort((a, b) => b.score - a.score)
    .map((edge): Tie => {
      const { a, b, kind } = edge;
      if (isContainment(edge)) return { members: [a, b], kind: 'pair', exclusion: 'overlap', container: a };
      const exclusion = kind === 'CONTAINS' ? 'overlap' : 'pending_copy';
      return { members: [a, b], kind: 'pair', exclusion: kind === 'RELATED' ? undefined : exclusion };
    });
  const ties = [...tiesOfPendingLinks(board), ...pairs].filter(({ members }) =>
    members.some((no) => rootOf[no] !== rootOf[members[0]!]),
  );
  return [...ties.filter((tie) => tie.exclusion), ...ties.filter((tie) => !tie.exclusion)];
}

/** Unreviewed scenes, and inferred links that would bind once confirmed. */
function tiesOfPendingLinks({ snapshot, request, rootOf }: Board): Tie[] {
  const { links, entities } = snapshot;
  const pending: number[] = [];
  const [status, wouldBind] = [
    STATUSES.indexOf('PENDING'),
    links.kinds.map((kind) => bindsLink(request.claim, kind, 'CONFIRMED')),
  ];
  for (let i = 0; i < links.from.length; i++)
    if (links.status[i] === status && wouldBind[links.kind[i]!]) pending.push(i);
  return [...groupBy(pending, (i) => links.to[i]!)]
    .sort(([a], [b]) => a - b)
    .map(([to, indexes]): Tie => {
      const entity = entities[to];
      return {
        members: [to, ...indexes.map((i) => links.from[i]!)].filter((no) => rootOf[no]! >= 0),
        kind: entity?.kind === 'scene' ? 'scene' : 'unconfirmed link',
        entity: entity?.no,
        exclusion: entity && isPlaceholder(entity) ? 'pending_copy' : undefined,
      };
    });
}

/** Says which ties were cut. */
export function reportCutTies(board: Board, ties: readonly Tie[]): void {
  const cuttable = ties.filter((tie) => !tie.exclusion);
  if (cuttable.length === 0) return;
  const partitionOf = new Map<NodeNo, string>();
  for (const no of board.covered) {
    const { partition } = board.decisions[no]!;
    if (partition !== null) partitionOf.set(board.rootOf[no]!, partition);
  }
  const cut = cuttable.filter(
    ({ members }) => new Set(members.flatMap((no) => partitionOf.get(board.rootOf[no]!) ?? [])).size > 1,
  );
  for (const [kind, ofKind] of groupBy(cut, (tie) => tie.kind)) {
    const names = ofKind.map(({ entity, members }) =>
      entity === undefined ? members.map((no) => board.nameOf(no)).join(' with ') : board.nameOf(entity),
    );
    const what = countOf(ofKind.length, kind === 'pair' ? 'related pair' : kind);
    const advice = kind === 'scene' ? ' Until they are reviewed, the audit may be unresolved.' : '';
    board.warnings.push(`The split cuts ${what}: ${listOf(names, 3)}.${advice}`);
  }
}
