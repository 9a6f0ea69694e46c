import { type ReactNode, useState } from 'react';
import type { ReviewedEdgeFragment } from '../api/generated.js';
import { setParams, useParams } from '../shell/address.js';
import { Segments } from '../ui/controls.js';
import { NodeLink } from '../ui/links.js';
import { abridge, Name } from '../ui/names.js';
import { PartitionTag, usePartitions } from '../ui/partitions.js';
import { Thumbnail } from '../ui/pictures.js';
import { useKeys } from '../ui/use-keys.js';
import { type Frame, formatTime, matchingFrames } from './frames.js';
import { type Mode, Stage } from './stage.js';

const MODES: [Mode, string][] = [
  ['side', 'Side by side'],
  ['overlay', 'Overlay'],
  ['blink', 'Blink'],
  ['difference', 'Difference'],
];

const SLIDERS: Partial<Record<Mode, string>> = { overlay: 'Opacity of A', difference: 'Gain' };

const show = (view: Mode): void => setParams({ view: view === 'side' ? undefined : view });

/** An edge's two pictures, in the way of looking that the address names. */
export function Comparison({ edge, heading }: { edge: ReviewedEdgeFragment; heading: ReactNode }): ReactNode {
  const { view } = useParams();
  const mode = MODES.find(([each]) => each === view)?.[0] ?? 'side';
  const [strength, setStrength] = useState(0.5);
  const [chosen, setChosen] = useState({ edge: edge.id, moment: 0 });
  const moment = chosen.edge === edge.id ? chosen.moment : 0;
  const pairs = matchingFrames(edge);
  const [a, b] = pairs[moment]!;
  const partitions = usePartitions([edge.a.id, edge.b.id]);

  const goTo = (to: number): void => setChosen({ edge: edge.id, moment: (to + pairs.length) % pairs.length });
  useKeys({
    ...Object.fromEntries(MODES.map(([each], i) => [i + 1, () => show(each)])),
    ',': () => goTo(moment - 1),
    '.': () => goTo(moment + 1),
  });

  return (
    <>
      <div className="item-head row">
        {heading}
        {SLIDERS[mode] && (
          <label className="row muted">
            {SLIDERS[mode]}
            <input
              type="range"
              min={0}
              max={1}
              step={0.05}
              value={strength}
              onChange={(event) => setStrength(event.target.valueAsNumber)}
            />
          </label>
        )}
        <Segments
          label="Way of looking"
          options={MODES.map(([each, name], i) => [
            each,
            <>
              {name} <kbd>{i + 1}</kbd>
            </>,
          ])}
          value={mode}
          onChange={show}
        />
      </div>
      <Stage a={a} b={b} matrix={edge.alignment?.matrix} mode={mode} strength={strength} />
      {pairs.length > 1 && (
        <fieldset className="filmstrip" aria-label="Matching frames">
          {pairs.map((pair, i) => (
            <button
              key={pair.map(({ seconds }) => seconds).join()}
              type="button"
              aria-pressed={i === moment}
              onClick={() => goTo(i)}
            >
              {pair.map(({ asset, seconds }) => (
                <span key={asset.id}>
                  <Thumbnail asset={asset} seconds={seconds} />
                  {seconds === undefined ? 'still' : formatTime(seconds)}
                </span>
              ))}
            </button>
          ))}
        </fieldset>
      )}
      <div className="captions">
        <Caption side="A" frame={a} partition={partitions.get(edge.a.id)} />
        <Caption side="B" frame={b} partition={partitions.get(edge.b.id)} />
      </div>
    </>
  );
}

function Caption({ side, frame, partition }: { side: string; frame: Frame; partition?: string }): ReactNode {
  const { id, labels, scan } = frame.asset;
  const details = [
    labels.join(', '),
    scan?.width && `${scan.width} × ${scan.height}`,
    frame.seconds !== undefined && `at ${formatTime(frame.seconds)}`,
  ];
  return (
    <div className="row">
      <span className="side">{side}</span>
      <div className="grow">
        <NodeLink id={id} className="name">
          <Name>{abridge(id, id)}</Name>
        </NodeLink>
        <div className="row muted small">
          <PartitionTag name={partition} />
          <span className="clip">{details.filter(Boolean).join(' · ')}</span>
        </div>
      </div>
    </div>
  );
}
