import { type Audit, isOpen } from '../model/audit.js';
import { listOf, verb } from '../model/phrases.js';
import { listShares } from './evidence.js';

const DOUBTS = new Map([
  ['pending-copy', 'possible copies await review'],
  ['scene', 'a scene on both sides awaits review'],
  ['unread', 'some files could not be checked'],
  ['missing-identity', 'some assets have no identity'],
  ['required-field', 'a required field is missing'],
  ['unplaced', 'files in no partition are related to the split'],
  ['unused-key', 'what looks like a key is on both sides'],
  ['lookalike-key', 'a key may be on both sides under two spellings'],
  ['unjoined-table', 'a table in the dataset could not be used'],
]);

/** The verdict in a sentence. */
export function headlineOf({ verdict, leaked, findings, failedOn, waivers, counts }: Audit): string {
  if (leaked.length > 0) {
    const shares = listShares(counts.map(({ name, assets, leaked: count }) => ({ name, count, total: assets })));
    const where = counts.length === 2 ? counts[0]!.name : 'an earlier partition';
    return `Leaking: ${shares} ${verb(leaked.length, 'has', 'have')} a copy or a relative in ${where}.`;
  }
  if (findings[0]?.severity === 'leak') return `Leaking: ${findings[0].summary}`;
  if (failedOn.length > 0) return `Failed on ${listOf(failedOn)}, as asked. No group crosses a boundary.`;
  if (verdict === 'unresolved') {
    const open = findings.filter(isOpen);
    return `Unresolved: no leak is confirmed, but ${listOf([...new Set(open.map(({ check }) => DOUBTS.get(check)!))], DOUBTS.size)}.`;
  }
  const waived = waivers.length > 0 ? `, with ${listOf(waivers)} waived` : '';
  return `Clean: nothing that was checked crosses between ${listOf(counts.map(({ name }) => name))}${waived}.`;
}
