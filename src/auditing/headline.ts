import type { Audit } from '../model/audit.js';
import { listOf } from '../model/phrases.js';
import type { Boundary } from './boundary.js';
import { describeShares } from './evidence.js';

const DOUBTS = new Map([
  ['pending-copy', 'possible copies await review'],
  ['scene', 'a scene on both sides awaits review'],
  ['unread', 'some files could not be checked'],
  ['missing-identity', 'some assets have no identity'],
  ['required-field', 'a required field is missing'],
  ['unplaced', 'files in no partition are related to evaluation data'],
]);

/** The verdict in a sentence. */
export function headlineOf({ verdict, leaked, findings, failedOn, waivers }: Audit, boundary: Boundary): string {
  if (leaked.length > 0) {
    const verb = leaked.length === 1 ? 'is' : 'are';
    return `Leaking: ${describeShares(boundary, boundary.leaked)} ${verb} not unseen.`;
  }
  if (findings[0]?.severity === 'leak') return `Leaking: ${findings[0].summary}`;
  if (failedOn.length > 0) return `Failed on ${listOf(failedOn)}, as asked. No group crosses a boundary.`;
  if (verdict === 'unresolved') {
    const open = findings.filter(({ severity, waived }) => severity === 'unresolved' && !waived);
    return `Unresolved: no leak is confirmed, but ${listOf([...new Set(open.map(({ check }) => DOUBTS.get(check)!))], 6)}.`;
  }
  const waived = waivers.length > 0 ? `, with ${listOf(waivers)} waived` : '';
  return `Clean: nothing that was checked crosses between ${listOf(boundary.partitions)}${waived}.`;
}
