import { createHmac, randomBytes } from 'node:crypto';
import type { NodeNo } from '../../model/asset.js';
import type { DocumentType } from '../../model/document.js';
import type { RecordStore } from '../../stores/graph-store.js';

export const HIDDEN = 'hidden';

const NODE_STAND_IN = new RegExp(`^${HIDDEN}-(0|[1-9]\\d{0,8})$`);
/** A record, so that every replica has the same and no reader's request makes a revision. */
const SECRET: DocumentType<{ hex: string }> = { label: 'StandInSecret' };
const SECRET_NAME = 'values';
const DIGEST_LENGTH = 12;

/** What a reader sees, and may ask by, in place of a node's key. */
export function standInFor(no: NodeNo): string {
  return `${HIDDEN}-${no}`;
}

export function nodeOfStandIn(key: string): NodeNo | undefined {
  const digits = NODE_STAND_IN.exec(key)?.[1];
  return digits === undefined ? undefined : Number(digits);
}

/** Gives equal texts equal stand-ins, against which no guess can be checked. */
export async function openValueHider(store: RecordStore): Promise<(value: string) => string> {
  if (!(await store.getRecord(SECRET, SECRET_NAME))) {
    // Where two replicas try at once, both read the one that came first.
    await store.putRecord(SECRET, SECRET_NAME, { hex: randomBytes(32).toString('hex') }, 0);
  }
  const key = Buffer.from((await store.getRecord(SECRET, SECRET_NAME))!.body.hex, 'hex');
  return (value) => `${HIDDEN}-${createHmac('sha256', key).update(value).digest('hex').slice(0, DIGEST_LENGTH)}`;
}
