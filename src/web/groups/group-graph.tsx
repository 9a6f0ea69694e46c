import { Maximize, Minus, Plus, Search } from 'lucide-react';
import { type KeyboardEvent, type ReactNode, useEffect, useMemo, useRef, useState } from 'react';
import { countOf, formatCount } from '../../model/phrases.js';
import type { GroupShapeQuery } from '../api/generated.js';
import { useScope } from '../shell/scope.js';
import { Form } from '../ui/controls.js';
import { NodeLink, To } from '../ui/links.js';
import { shortName } from '../ui/names.js';
import { colourOf, NO_PARTITION_COLOUR, PartitionTag } from '../ui/partitions.js';
import { type Drawing, drawGraph, type GraphNode } from './draw-graph.js';
import { BRIDGE_COLOUR } from './picture-layer.js';

const ZOOM_STEP = 1.8;
const MANY_NODES = 100;
const PAN_STEP = 0.25;
const KEYS: Record<string, (drawing: Drawing) => void> = {
  '+': (drawing) => drawing.zoom(ZOOM_STEP),
  '-': (drawing) => drawing.zoom(1 / ZOOM_STEP),
  '0': (drawing) => drawing.fit(),
  ArrowLeft: (drawing) => drawing.pan(-PAN_STEP, 0),
  ArrowRight: (drawing) => drawing.pan(PAN_STEP, 0),
  ArrowUp: (drawing) => drawing.pan(0, PAN_STEP),
  ArrowDown: (drawing) => drawing.pan(0, -PAN_STEP),
};

interface Props {
  shape: NonNullable<GroupShapeQuery['group']>;
  selected: string | undefined;
  onSelect: (id: string | undefined) => void;
}

function placeOf({ partitions }: GraphNode): string | undefined {
  return partitions.length > 1 ? 'several' : partitions[0];
}

export default function GroupGraphView({ shape: { graph, bridges }, selected, onSelect }: Props): ReactNode {
  const container = useRef<HTMLDivElement>(null);
  const [drawing, setDrawing] = useState<Drawing>();
  const [isMissing, setMissing] = useState(false);
  const partitions = useScope().head?.partitions;
  const { nodes, bonds } = graph;
  const place = nodes.findIndex(({ id }) => id === selected);
  const node = nodes[place];
  const tally = useMemo(() => {
    const counts = new Map<string, number>();
    for (const name of nodes.map(placeOf)) if (name) counts.set(name, (counts.get(name) ?? 0) + 1);
    return [...counts].sort(([, a], [, b]) => b - a);
  }, [nodes]);

  useEffect(() => {
    const drawn = drawGraph(container.current!, graph, {
      marked: bridges.nodes
        .filter(({ assetsAtFrom, assetsAtTo }) => Math.min(assetsAtFrom, assetsAtTo) > 1)
        .map(({ step }) => [step.from.id, step.to.id]),
      colourOf: (each) => colourOf(placeOf(each) ?? '', partitions),
      onSelect: (each) => onSelect(each?.id),
    });
    setDrawing(drawn);
    return drawn.destroy;
  }, [graph, bridges, partitions, onSelect]);
  useEffect(() => drawing?.select(place < 0 ? undefined : place), [drawing, place]);

  /** Each search goes on from the last match. */
  function find(text: string): void {
    const matches = ({ id }: GraphNode): boolean => id.toLowerCase().includes(text.trim().toLowerCase());
    const found = nodes.slice(place + 1).find(matches) ?? nodes.find(matches);
    setMissing(!found);
    onSelect(found?.id);
  }

  function press(key: string, event?: KeyboardEvent): void {
    if (!drawing || !KEYS[key] || event?.ctrlKey || event?.metaKey || event?.altKey) return;
    event?.preventDefault();
    KEYS[key](drawing);
  }

  return (
    <>
      <div
        ref={container}
        className="graph-canvas"
        role="application"
        // biome-ignore lint/a11y/noNoninteractiveTabindex: the keys move its camera.
        tabIndex={0}
        aria-label={`${countOf(nodes.length, 'node')} and ${countOf(bonds.length, 'bond')}. Arrows move, plus and minus zoom, 0 fits.`}
        aria-busy={!drawing}
        onKeyDown={(event) => press(event.key, event)}
      />
      <div className="graph-tools row">
        <Form className="with-icon" onSubmit={({ text }) => find(text!)}>
          <Search />
          <input name="text" aria-label="Find in the graph" placeholder="Find in the graph" required />
        </Form>
        <span className="grow muted" role="status">
          {isMissing && 'No match'}
        </span>
        <div className="segments">
          <button type="button" aria-label="Zoom in" onClick={() => press('+')}>
            <Plus />
          </button>
          <button type="button" aria-label="Zoom out" onClick={() => press('-')}>
            <Minus />
          </button>
          <button type="button" aria-label="Fit" onClick={() => press('0')}>
            <Maximize />
          </button>
        </div>
      </div>
      <div className="graph-selection" role="status">
        {node && (
          <div className="card row">
            <PartitionTag name={placeOf(node)} />
            <NodeLink id={node.id} kind={node.kind} className="clip name">
              {shortName(node.id)}
            </NodeLink>
            <To path="/why" params={{ a: node.id }}>
              Trace
            </To>
          </div>
        )}
      </div>
      <ul className="graph-legend row wrap" aria-label="Legend">
        {tally.map(([name, count]) => (
          <li key={name}>
            <PartitionTag name={name} /> <span className="muted">{formatCount(count)}</span>
          </li>
        ))}
        <li className="partition">
          <i style={{ background: NO_PARTITION_COLOUR }} /> entity or unplaced
        </li>
        <li className="partition">
          <i className="line" style={{ background: BRIDGE_COLOUR }} /> bridge
        </li>
        {nodes.length > MANY_NODES && <li className="grow muted number">Zoom in for pictures</li>}
      </ul>
    </>
  );
}
