import Graph from 'graphology';
import Sigma from 'sigma';
import type { GroupShapeQuery } from '../api/generated.js';
import { layOut, NODE_SPACING } from './layout.js';
import { PictureLayer } from './picture-layer.js';

export type GroupGraph = NonNullable<GroupShapeQuery['group']>['graph'];
export type GraphNode = GroupGraph['nodes'][number];

export const BRIDGE_COLOUR = '#e5484d';
const NODE_RADIUS = 0.44 * NODE_SPACING;
/** The least width in view, so that a pair of nodes does not fill the canvas. */
const LEAST_SPAN = 7 * NODE_SPACING;
/** With more bonds than this, only bridges and those between entities are drawn: the layout shows the rest. */
const MOST_PLAIN_BONDS = 2_000;

export interface Drawing {
  select: (place: number | undefined) => void;
  zoom: (factor: number) => void;
  /** In shares of what is in view. */
  pan: (right: number, up: number) => void;
  fit: () => void;
  destroy: () => void;
}

interface DrawOptions {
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
  for (const { from, to, isBridge } of bonds) {
    // A node that hangs by one bond is no sign of a wrong link, and a recording's frames all do.
    const isMarked = isBridge && (nodes.length === 2 || (degrees[from]! > 1 && degrees[to]! > 1));
    if (!isMarked && bonds.length > MOST_PLAIN_BONDS && !(isEntity(from) && isEntity(to))) continue;
    graph.addEdge(from, to, isMarked ? { color: BRIDGE_COLOUR, size: 0.6, zIndex: 1 } : { size: 0.2 });
  }

  const sigma = new Sigma(graph, container, {
    itemSizesReference: 'positions',
    zoomToSizeRatioFunction: (ratio) => ratio,
    defaultEdgeColor: '#8b93a1',
    minEdgeThickness: 0.8,
    renderLabels: false,
    defaultDrawNodeHover: () => undefined,
    enableCameraRotation: false,
    allowInvalidContainer: true,
    stagePadding: 48,
    maxCameraRatio: 2,
    zIndex: true,
  });
  const box = sigma.getBBox();
  const widened = ([low, high]: [number, number]): [number, number] => {
    const margin = Math.max(NODE_SPACING, LEAST_SPAN - (high - low)) / 2;
    return [low - margin, high + margin];
  };
  const [x, y] = [widened(box.x), widened(box.y)];
  sigma.setCustomBBox({ x, y });
  const closeRatio = Math.min(1, (1.6 * LEAST_SPAN) / Math.max(x[1] - x[0], y[1] - y[0]));
  sigma.setSetting('minCameraRatio', closeRatio / 4);

  const hubs = [...nodes.keys()].filter(isEntity).sort((a, b) => degrees[b]! - degrees[a]!);
  const layer = new PictureLayer(container, nodes, hubs, {
    placeOf: (i) => sigma.graphToViewport(points[i]!),
    radius: () => sigma.scaleSize(NODE_RADIUS),
  });
  sigma.on('afterRender', () => layer.paint());
  sigma.on('clickNode', ({ node }) => options.onSelect(nodes[Number(node)]));
  sigma.on('clickStage', () => options.onSelect(undefined));
  sigma.refresh();
  const camera = sigma.getCamera();
  return {
    select(place) {
      layer.selected = place;
      layer.paint();
      const at = place === undefined ? undefined : sigma.getNodeDisplayData(place);
      if (at && closeRatio < 1) camera.animate({ x: at.x, y: at.y, ratio: Math.min(camera.ratio, closeRatio) });
    },
    zoom: (factor) => camera.animate({ ratio: camera.ratio / factor }),
    pan: (right, up) => camera.animate({ x: camera.x + right * camera.ratio, y: camera.y + up * camera.ratio }),
    fit: () => camera.animatedReset(),
    destroy() {
      layer.stop();
      sigma.kill();
    },
  };
}
