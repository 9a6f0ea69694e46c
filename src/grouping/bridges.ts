import type { NodeNo } from '../model/asset.js';
import type { Adjacency } from './adjacency.js';

/** A bond whose removal would divide its group, with the assets on each side. */
export interface Bridge {
  a: NodeNo;
  b: NodeNo;
  assetsWithA: number;
  assetsWithB: number;
}

/** A node whose removal would divide its group's other assets. */
export interface CutNode {
  node: NodeNo;
  /** The assets in the largest piece that would be left. */
  largestPiece: number;
}

export interface WeakPoints {
  /** The most even division first. Bridges with no asset on one side are left out. */
  bridges: Bridge[];
  /** The smallest remaining piece first. */
  cutNodes: CutNode[];
}

/**
 * Prepares a search for what holds a group together, by Tarjan's low points. Each call costs only as much as the
 * group of `start`. `counts` says which nodes are assets that count towards a size.
 */
export function weakPointFinder(
  { starts, neighbours }: Adjacency,
  counts: (node: NodeNo) => boolean,
): (start: NodeNo) => WeakPoints {
  const perNode = (): Int32Array => new Int32Array(starts.length - 1);
  const [entered, low, parent, cursor] = [perNode(), perNode(), perNode(), perNode()];
  // Assets in a node's subtree; in the subtrees that hang on the node alone; and in the largest of those.
  const [below, cutOff, largestCutOff] = [perNode(), perNode(), perNode()];
  const passedParent = new Uint8Array(entered.length);

  return (start) => {
    const visited: NodeNo[] = [];
    const enter = (node: NodeNo, from: NodeNo): NodeNo => {
      entered[node] = low[node] = visited.push(node);
      parent[node] = from;
      cursor[node] = starts[node]!;
      below[node] = counts(node) ? 1 : 0;
      cutOff[node] = largestCutOff[node] = passedParent[node] = 0;
      return node;
    };

    // A loop, not recursion: a derivation chain can be deeper than the call stack.
    for (let node = enter(start, -1); node !== -1; ) {
      const up = parent[node]!;
      if (cursor[node]! < starts[node + 1]!) {
        const next = neighbours[cursor[node]!++]!;
        // Only one bond to the parent is the way that we came. A second is another way back.
        if (next === up && !passedParent[node]) passedParent[node] = 1;
        else if (entered[next]) low[node] = Math.min(low[node]!, entered[next]!);
        else node = enter(next, node);
        continue;
      }
      if (up !== -1) {
        low[up] = Math.min(low[up]!, low[node]!);
        below[up]! += below[node]!;
        if (low[node]! >= entered[up]!) {
          cutOff[up]! += below[node]!;
          largestCutOff[up] = Math.max(largestCutOff[up]!, below[node]!);
        }
      }
      node = up;
    }

    const total = below[start]!;
    const bridges: Bridge[] = [];
    const cutNodes: CutNode[] = [];
    for (const node of visited) {
      const [up, side] = [parent[node]!, below[node]!];
      if (up !== -1 && low[node]! > entered[up]! && side > 0 && side < total) {
        bridges.push(
          up < node
            ? { a: up, b: node, assetsWithA: total - side, assetsWithB: side }
            : { a: node, b: up, assetsWithA: side, assetsWithB: total - side },
        );
      }
      const others = total - (counts(node) ? 1 : 0);
      const largestPiece = Math.max(largestCutOff[node]!, others - cutOff[node]!);
      if (largestPiece < others) cutNodes.push({ node, largestPiece });
    }
    for (const node of visited) entered[node] = 0;
    return {
      bridges: bridges.sort((x, y) => smallerSide(y) - smallerSide(x) || x.a - y.a || x.b - y.b),
      cutNodes: cutNodes.sort((x, y) => x.largestPiece - y.largestPiece || x.node - y.node),
    };
  };
}

function smallerSide({ assetsWithA, assetsWithB }: Bridge): number {
  return Math.min(assetsWithA, assetsWithB);
}
