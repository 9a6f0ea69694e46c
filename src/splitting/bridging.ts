import { forEachBond } from '../grouping/components.js';
import { UnionFind } from '../grouping/union-find.js';
import type { NodeNo } from '../model/asset.js';
import { groupBy, valueFor } from '../model/batches.js';
import { increment, sumOf } from '../model/counting.js';
import type { Board } from './board.js';
import { groupSizes } from './units.js';

/** Leaving out more than this share of the assets is no longer a matter of a few bridges. */
const MOST_BRIDGING_SHARE = 0.05;
const BRIDGES_ALWAYS_FEW = 2;
const MOST_REJOINING_ROUNDS = 100;

/** The file families that link the same entities, such as every picture of one patient in one session. */
interface Bundle {
  entities: NodeNo[];
  families: NodeNo[];
  assets: number;
}

/** Whether groups of these sizes can fill the split's shares within its tolerance, dealt largest first. */
export function canMeetShares({ request }: Board, sizes: readonly number[]): boolean {
  const { shares = [], tolerance = 0 } = request.settings;
  const total = sizes.reduce((sum, size) => sum + size, 0);
  const rooms = shares.map(({ share }) => share * total);
  for (const size of Int32Array.from(sizes).sort().reverse()) rooms[rooms.indexOf(Math.max(...rooms))]! -= size;
  return rooms.every((room, i) => Math.abs(room) <= (tolerance / 100) * total + 1 && room < shares[i]!.share * total);
}

/**
 * Finds a few assets without which the shares could be met: pictures that link entities which are otherwise apart.
 * Whole file families go, so no crop or copy is ever parted from its master.
 *
 * @returns the nodes of those families, or nothing where no few would do.
 */
export function findBridges(board: Board): NodeNo[] | undefined {
  const { shares = [] } = board.request.settings;
  const { bundles, looseSizes } = bundlesOf(board);
  const total = groupSizes(board).reduce((sum, size) => sum + size, 0);
  const wanted = shares.map(({ share }) => share * total);
  const [largest, smallest] = [Math.max(...wanted), Math.min(...wanted)];
  for (const mostAssets of [largest / 2, largest / 4, smallest, smallest / 2]) {
    const { cut, sizes } = cutBundles(board, bundles, mostAssets, largest);
    const lost = sumOf(cut, ({ assets }) => assets);
    const isFew = lost <= Math.max(BRIDGES_ALWAYS_FEW, total * MOST_BRIDGING_SHARE);
    if (lost === 0 || !isFew || !canMeetShares(board, [...sizes, ...looseSizes])) continue;
    const families = new Set(cut.flatMap((bundle) => bundle.families));
    return [...board.families.keys()].filter((no) => families.has(board.families[no]!));
  }
  return undefined;
}

/** The bundles, firmest first, and the sizes of the families that link no entity. */
function bundlesOf(board: Board): { bundles: Bundle[]; looseSizes: number[] } {
  const { snapshot, request, families } = board;
  const entities = new UnionFind(snapshot.nodeCount);
  const ties: [family: NodeNo, entity: NodeNo][] = [];
  forEachBond(snapshot, request.claim, (a, b) => {
    if (families[a]! < 0 && families[b]! < 0) entities.join(a, b);
    else if (families[a] !== families[b]) ties.push(families[a]! < 0 ? [families[b]!, a] : [families[a]!, b]);
  });
  const sizes = new Map<NodeNo, number>();
  for (const no of board.covered) if (board.counts(no)) increment(sizes, families[no]!);

  const bundles = new Map<string, Bundle>();
  for (const [family, ofFamily] of groupBy(ties, ([each]) => each)) {
    const linked = [...new Set(ofFamily.map(([, entity]) => entities.find(entity)))].sort((a, b) => a - b);
    const bundle = valueFor(bundles, String(linked), () => ({ entities: linked, families: [], assets: 0 }));
    bundle.families.push(family);
    bundle.assets += sizes.get(family) ?? 0;
    sizes.delete(family);
  }
  // Bundles of one entity join nothing, and those with no asset in the split cannot be left out of it.
  const isUncuttable = ({ entities: { length }, assets }: Bundle): number => Number(length === 1 || assets === 0);
  const firmestFirst = [...bundles.values()].sort(
    (a, b) => isUncuttable(b) - isUncuttable(a) || b.assets - a.assets || a.families[0]! - b.families[0]!,
  );
  return { bundles: firmestFirst, looseSizes: [...sizes.values()] };
}

/**
 * Joins entities along the bundles, and cuts each bundle that would join two pieces into one of more than `mostAssets`.
 * The largest piece then takes its neighbours back, up to `mostInLargest`, which spares their bridges.
 */
function cutBundles(
  board: Board,
  bundles: readonly Bundle[],
  mostAssets: number,
  mostInLargest: number,
): { cut: Bundle[]; sizes: number[] } {
  const pieces = new UnionFind(board.snapshot.nodeCount);
  const sizes = new Map<NodeNo, number>();
  const tryToJoin = (bundle: Bundle, most: number): boolean => {
    const joined = [...new Set(bundle.entities.map((entity) => pieces.find(entity)))];
    const size = joined.reduce((sum, piece) => sum + (sizes.get(piece) ?? 0), bundle.assets);
    if (size > most && bundle.assets > 0 && joined.filter((piece) => sizes.get(piece)).length > 1) return false;
    for (const piece of joined) {
      sizes.delete(piece);
      pieces.join(joined[0]!, piece);
    }
    sizes.set(pieces.find(joined[0]!), size);
    return true;
  };

  let cut = bundles.filter((bundle) => !tryToJoin(bundle, mostAssets));
  if (cut.length === 0) return { cut, sizes: [...sizes.values()] };
  const [main] = cut
    .flatMap(({ entities }) => entities)
    .sort((a, b) => (sizes.get(pieces.find(b)) ?? 0) - (sizes.get(pieces.find(a)) ?? 0));
  const touchesMain = ({ entities }: Bundle): boolean =>
    entities.some((entity) => pieces.find(entity) === pieces.find(main!));
  for (let round = 0, before = 0; round < MOST_REJOINING_ROUNDS && cut.length !== before; round++) {
    before = cut.length;
    cut = cut.filter((bundle) => !(touchesMain(bundle) && tryToJoin(bundle, mostInLargest)));
  }
  return { cut, sizes: [...sizes.values()] };
}
