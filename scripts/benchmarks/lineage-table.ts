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

/** The first and last row of the longest chain of derivations. The rows before it are the recording's frames. */
export function chainRows(assets: number): [first: number, last: number] {
  const first = Math.ceil(assets * RECORDING_SHARE);
  return [first, first + Math.ceil(assets * CHAIN_SHARE)];
}

/** Writes a CSV of records without pixels: heavy-tailed identities, their sessions, derivatives, and one recording. */
export function writeLineageTable(path: string, assets: number, seed = 1, smallestIdentity = 2): void {
  const rows = rowsOf(assets, smallestIdentity, seededRandom(seed));
  const file = openSync(path, 'w');
  writeSync(file, `${HEADER}\n`);
  for (const batch of batchesOf(linesOf(assets, rows), 10_000)) writeSync(file, batch.join(''));
  closeSync(file);
}

function* linesOf(assets: number, rows: Iterable<Row>): Generator<string> {
  const named = (prefix: string, value?: number): string => (value === undefined ? '' : `${prefix}${value}`);
  let index = 0;
  for (const { label, identity, session, frame, parent } of rows) {
    const lineage = [named('p', identity), named('s', session), frame === undefined ? '' : 'r0', named('', frame)];
    yield `${assetIdAt(index)},class${label},${lineage.join()},${parent === undefined ? '' : assetIdAt(parent)}\n`;
    if (++index === assets) return;
  }
}

function* rowsOf(assets: number, smallestIdentity: number, random: () => number): Generator<Row> {
  const anyLabel = (): number => Math.floor((LABELS + 1) ** random()) - 1;
  const [chainStart, chainEnd] = chainRows(assets);
  let [index, session] = [0, 0];
  for (; index < chainStart; index++) yield { label: anyLabel(), identity: 0, session, frame: index };
  yield { label: 0, identity: 1, session: ++session };
  for (index++; index <= chainEnd; index++) yield { label: 0, parent: index - 1 };

  const largest = assets * LARGEST_IDENTITY_SHARE;
  for (let identity = 2; ; identity++) {
    const drawn = Math.floor(smallestIdentity / (1 - random()) ** (1 / PARETO_SHAPE));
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
