import Graph from 'graphology';
import Sigma from 'sigma';
import type { GroupShapeQuery } from '../api/generated.js';
import { layOut, NODE_SPACING } from './layout.js';
import { BRIDGE_COLOUR, PictureLayer } from './picture-layer.js';

export type GroupGraph = NonNullable<GroupShapeQuery['group']>['graph'];
export type GraphNode = GroupGraph['nodes'][number];

const BOND_COLOUR = '#8b93a1';
const MOVE_MS = 200;
const NODE_RADIUS = 0.44 * NODE_SPACING;
/** The least width in view, so that a pair of nodes does not fill the canvas. */
const LEAST_SPAN = 7 * NODE_SPACING;
/** The width in view around a node that was searched for. */
const CLOSE_SPAN = 12 * NODE_SPACING;
/** With more bonds than this, only the main bridges and those between entities are drawn: the layout shows the rest. */
const MOST_PLAIN_BONDS = 2_000;
const MOST_BOLD_BONDS = 200;
/** An entity that is bonded to this share of the nodes is named at any zoom. */
const LARGE_HUB_SHARE = 0.015;

export interface Drawing {
  select: (place: number | undefined) => void;
  zoom: (factor: number) => void;
  /** In shares of what is in view. */
  pan: (right: number, up: number) => void;
  fit: () => void;
  destroy: () => void;
}

interface DrawOptions {
  /** The bridges to mark at any zoom, by the IDs of their ends. */
  marked: readonly [string, string][];
  colourOf: (node: GraphNode) => string;
  onSelect: (node: GraphNode | undefined) => void;
}

/** Draws nodes and bonds with WebGL, and over them the pictures and names of those nodes that are large enough. */
export function drawGraph(container: HTMLElement, { nodes, bonds }: GroupGraph, options: DrawOptions): Drawing {
  const points = layOut(nodes.length, bonds);
  const graph = new Graph({ multi: true });
  nodes.forEach((node, i) => {
    graph.addNode(i, { x: points[i]!.x, y: points[i]!.y, size: NODE_RADIUS, color: options.colourOf(node) });
  });
  const degrees = new Uint32Array(nodes.length);
  for (const { from, to } of bonds) for (const end of [from, to]) degrees[end]!++;
  const isEntity = (i: number): boolean => nodes[i]!.kind !== 'asset';
  const opacity = Math.max(0.15, Math.min(1, 6 / Math.sqrt(bonds.length)));
  for (const { from, to, isBridge } of bonds) {
    // A bridge that holds a single node is the least of them, and each frame of a recording may hang by one.
    const isMain = isBridge && degrees[from]! > 1 && degrees[to]! > 1;
    if (!isMain && bonds.length > MOST_PLAIN_BONDS && !(isEntity(from) && isEntity(to))) continue;
    const color = faded(isBridge ? BRIDGE_COLOUR : BOND_COLOUR, isMain ? 1 : opacity);
    graph.addEdge(from, to, { color, size: isMain ? 0.7 : 0.25, zIndex: Number(isMain) });
  }

  const [x, y] = [spanOf(points.map((point) => point.x)), spanOf(points.map((point) => point.y))];
  const closeRatio = Math.min(1, CLOSE_SPAN / Math.max(x[1] - x[0], y[1] - y[0]));
  // It draws at once whatever it is made with, and the bounds can only be given afterwards.
  const sigma = new Sigma(new Graph(), container, {
    itemSizesReference: 'positions',
    zoomToSizeRatioFunction: (ratio) => ratio,
    minEdgeThickness: bonds.length > MOST_BOLD_BONDS ? 0.8 : 1.8,
    renderLabels: false,
    defaultDrawNodeHover: () => undefined,
    enableCameraRotation: false,
    allowInvalidContainer: true,
    stagePadding: 48,
    minCameraRatio: closeRatio / 4,
    maxCameraRatio: 2,
    zIndex: true,
  });

  const placeOf = (wanted: string): number => nodes.findIndex(({ id }) => id === wanted);
  const marked = options.marked.map((ends) => ends.map(placeOf)).filter((ends) => !ends.includes(-1));
  const hubs = [...nodes.keys()]
    .filter(isEntity)
    .sort((a, b) => degrees[b]! - degrees[a]!)
    .map((node) => ({
      node,
      isLarge: degrees[node]! >= LARGE_HUB_SHARE * nodes.length || marked.flat().includes(node),
    }));
  const layer = new PictureLayer(
    container,
    nodes,
    { named: hubs, bridges: marked },
    {
      placeOf: (i) => sigma.graphToViewport(points[i]!),
      radius: () => sigma.scaleSize(NODE_RADIUS),
    },
  );
  sigma.on('afterRender', () => layer.paint());
  sigma.on('clickNode', ({ node }) => options.onSelect(nodes[Number(node)]));
  sigma.on('clickStage', () => options.onSelect(undefined));
  sigma.setCustomBBox({ x, y }).setGraph(graph);
  const camera = sigma.getCamera();
  const motion = { duration: matchMedia('(prefers-reduced-motion)').matches ? 1 : MOVE_MS };
  return {
    select(place) {
      layer.selected = place;
      layer.paint();
      const at = place === undefined ? undefined : sigma.getNodeDisplayData(place);
      if (at && closeRatio < 1) camera.animate({ x: at.x, y: at.y, ratio: Math.min(camera.ratio, closeRatio) }, motion);
    },
    zoom: (factor) => camera.animate({ ratio: camera.ratio / factor }, motion),
    pan: (right, up) => camera.animate({ x: camera.x + right * camera.ratio, y: camera.y + up * camera.ratio }, motion),
    fit: () => camera.animatedReset(motion),
    destroy() {
      layer.stop();
      sigma.kill();
    },
  };
}

/** Sigma takes colours with their opacity multiplied in. */
function faded(hex: string, opacity: number): string {
  const channels = hex.match(/\w\w/g)!.map((pair) => Math.round(Number.parseInt(pair, 16) * opacity));
  return `rgba(${channels.join()},${opacity.toFixed(2)})`;
}

function spanOf(values: number[]): [number, number] {
  const [low, high] = [Math.min(...values), Math.max(...values)];
  const margin = Math.max(NODE_SPACING, LEAST_SPAN - (high - low)) / 2;
  return [low - margin, high + margin];
}
