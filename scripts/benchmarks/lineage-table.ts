import { closeSync, openSync, writeSync } from 'node:fs';
import { batchesOf } from '../../src/model/batches.js';
import { seededRandom } from '../../src/model/random.js';

const HEADER = 'id,label,identity,session,recording,frame,derived_from';
const LABELS = 20;
const DERIVED_SHARE = 0.2;
/** At a million assets: a recording of 100,000 frames, an identity with 50,000 assets, and a chain 1,000 deep. */
const RECORDING_SHARE = 0.1;
const LARGEST_IDENTITY_SHARE = 0.05;
const CHAIN_SHARE = 0.001;
const PARETO_SHAPE = 1.3;
const SMALLEST_IDENTITY = 2;
const MEAN_SESSION = 4;

interface Row {
  label: number;
  identity?: number;
  session?: number;
  frame?: number;
  parent?: number;
}

/** The ID of the table's asset at this row. Scrambled, so that neither lineage nor rows come in ID order. */
export function assetIdAt(index: number): string {
  return `img_${(Math.imul(index + 1, 0x9e3779b1) >>> 0).toString(16).padStart(8, '0')}`;
}

/** Writes a CSV of records without pixels: heavy-tailed identities, their sessions, derivatives, and one recording. */
export function writeLineageTable(path: string, assets: number, seed = 1): void {
  const file = openSync(path, 'w');
  writeSync(file, `${HEADER}\n`);
  for (const batch of batchesOf(linesOf(assets, seededRandom(seed)), 10_000)) writeSync(file, batch.join(''));
  closeSync(file);
}

function* linesOf(assets: number, random: () => number): Generator<string> {
  const named = (prefix: string, value?: number): string => (value === undefined ? '' : `${prefix}${value}`);
  let index = 0;
  for (const { label, identity, session, frame, parent } of rowsOf(assets, random)) {
    const lineage = [named('p', identity), named('s', session), frame === undefined ? '' : 'r0', named('', frame)];
    yield `${assetIdAt(index)},class${label},${lineage.join()},${parent === undefined ? '' : assetIdAt(parent)}\n`;
    if (++index === assets) return;
  }
}

function* rowsOf(assets: number, random: () => number): Generator<Row> {
  const anyLabel = (): number => Math.floor((LABELS + 1) ** random()) - 1;
  let [index, session] = [0, 0];
  for (; index < assets * RECORDING_SHARE; index++) yield { label: anyLabel(), identity: 0, session, frame: index };
  yield { label: 0, identity: 1, session: ++session };
  for (const end = ++index + assets * CHAIN_SHARE; index < end; index++) yield { label: 0, parent: index - 1 };

  const largest = assets * LARGEST_IDENTITY_SHARE;
  for (let identity = 2; ; identity++) {
    const drawn = Math.floor(SMALLEST_IDENTITY / (1 - random()) ** (1 / PARETO_SHAPE));
    const size = identity === 2 ? largest : Math.min(drawn, largest);
    const [first, usualLabel] = [index, anyLabel()];
    for (; index < first + size; index++) {
      if (index === first || random() < 1 / MEAN_SESSION) session++;
      const label = random() < 0.8 ? usualLabel : anyLabel();
      const isDerived = index > first && random() < DERIVED_SHARE;
      yield isDerived
        ? { label, parent: first + Math.floor(random() * (index - first)) }
        : { label, identity, session };
    }
  }
}
