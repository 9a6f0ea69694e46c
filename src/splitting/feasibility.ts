import { findComponents, forEachBond } from '../grouping/components.js';
import type { NodeNo } from '../model/asset.js';
import { bindsKind, PRESET_CLAIMS } from '../model/claim.js';
import { increment } from '../model/counting.js';
import { UserError } from '../model/errors.js';
import { countOf, formatCount, listOf, verb } from '../model/phrases.js';
import type { Board } from './board.js';
import { canMeetShares, findBridges } from './bridging.js';
import { groupSizes } from './units.js';

const MOST_HOLDERS_NAMED = 3;

/** Whole groups cannot meet the shares. With `bridges`, they could if those were left out. */
export class InfeasibleSplitError extends UserError {
  constructor(
    code: 'TOO_FEW_GROUPS' | 'GIANT_GROUP',
    message: string,
    remedy: string,
    readonly bridges: NodeNo[] | undefined,
  ) {
    super(code, message, remedy);
  }
}

/** Refuses where there are fewer groups than partitions, or one open group overfills even the largest partition. */
export function checkFeasible(board: Board): void {
  const { shares = [], tolerance = 0 } = board.request.settings;
  const sizes = groupSizes(board);
  const isShared = (partition: string): boolean => shares.some((share) => share.partition === partition);
  const open = board.roots.filter((root) => sizes[root]! > 0 && !board.settled.has(root));
  if (open.length === 0) return;
  const bound = [...board.settled].filter(([root, { partition }]) => sizes[root]! > 0 && isShared(partition));
  const total = [...open, ...bound.map(([root]) => root)].reduce((sum, root) => sum + sizes[root]!, 0);
  const giant = open.reduce((largest, root) => (sizes[root]! > sizes[largest]! ? root : largest));
  const size = sizes[giant]!;
  const unfilled = shares.length - new Set(bound.map(([, { partition }]) => partition)).size;
  const largestShare = Math.max(...shares.map(({ share }) => share));
  const isTooFew = open.length < unfilled;
  if (!isTooFew && size <= (largestShare + tolerance / 100) * total + 1) return;

  const { name } = board.request.claim;
  const holders = holdersOf(board, giant);
  const heldBy = holders.length > 0 ? `, held together by ${listOf(holders.map((no) => board.nameOf(no)))}` : '';
  const isRecorded = holders.some((no) => board.snapshot.entities[no]?.kind === 'recording');
  const bridges = findBridges(board);
  const remedies = [
    bridges && offerToExclude(board, bridges),
    offerWeakerClaim(board),
    isRecorded &&
      'If there is no other footage, --strategy blocks cuts recordings into time blocks with gaps, a weaker claim.',
    isTooFew
      ? 'Ask for fewer partitions, or add data.'
      : `To accept uneven sizes, add --tolerance ${Math.ceil((size / total - largestShare) * 100)}.`,
    size > 1 && 'If a link is wrong, find it with `unseen groups` and `unseen why`, and remove it.',
  ].filter((remedy) => typeof remedy === 'string');
  const disjoint = isRecorded ? 'recording-disjoint split' : 'such split';
  const share = `${formatCount(size)} of ${countOf(total, 'asset')}${heldBy}`;
  const message = isTooFew
    ? `Cannot fill ${countOf(unfilled, 'partition')} from ${countOf(open.length, 'group')} under the claim "${name}": no ${disjoint} exists. The largest group has ${share}.`
    : `One group under the claim "${name}" has ${share}. The largest partition should hold ${Math.round(largestShare * 100)}%, so no ${disjoint} exists at these ratios.`;
  throw new InfeasibleSplitError(isTooFew ? 'TOO_FEW_GROUPS' : 'GIANT_GROUP', message, remedies.join('\n'), bridges);
}

/** The group's entities and assets with the most bonds. A recording stands before the sources and frames in it. */
function holdersOf({ snapshot, request, rootOf }: Board, root: NodeNo): NodeNo[] {
  const bonds = new Map<NodeNo, number>();
  forEachBond(snapshot, request.claim, (a, b) => {
    if (rootOf[a] === root) for (const no of [a, b]) increment(bonds, no);
  });
  const ranked = [...bonds].filter(([, count]) => count > 1).sort(([a, ofA], [b, ofB]) => ofB - ofA || a - b);
  // Beside a hub, a node with a tenth of its bonds is only a member.
  return ranked
    .slice(0, MOST_HOLDERS_NAMED)
    .filter(([, count]) => count * 10 > ranked[0]![1])
    .map(([no]) => no);
}

function offerToExclude(board: Board, bridges: readonly NodeNo[]): string {
  const names = bridges.filter((no) => board.isOpen(no)).map((no) => board.nameOf(no));
  return `Add --exclude-bridges to leave out the ${countOf(names.length, 'asset')} that ${verb(names.length, 'bridges', 'bridge')} it: ${listOf(names)}.`;
}

/** The strictest preset that binds less than the claim does, and under which the shares can be met. */
function offerWeakerClaim(board: Board): string | undefined {
  const { claim } = board.request;
  const weaker = PRESET_CLAIMS.filter(
    ({ name, binds }) => name !== claim.name && binds.every((kind) => bindsKind(claim, kind)),
  );
  for (const preset of weaker.reverse()) {
    const { rootOf } = findComponents(board.snapshot, preset);
    const sizes = new Int32Array(rootOf.length);
    for (const no of board.covered) if (board.counts(no)) sizes[rootOf[no]!]!++;
    if (canMeetShares(board, [...sizes.filter((size) => size > 0)])) {
      return `It would work with --claim ${preset.name}, which promises only this: ${preset.description}`;
    }
  }
  return undefined;
}
