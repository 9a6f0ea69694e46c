import { hasFile } from '../model/asset.js';
import { bindsKind } from '../model/claim.js';
import { countOf, listOf } from '../model/phrases.js';
import type { Board } from './board.js';

/** Warns of what no split can settle, and what will therefore leave its audit unresolved. */
export function reportOpenQuestions(board: Board): void {
  const { snapshot, rootOf, decisions, request } = board;
  const isIdentified = new Uint8Array(snapshot.nodeCount);
  if (bindsKind(request.claim, 'identity')) {
    for (const entity of snapshot.entities) if (entity?.kind === 'identity') isIdentified[rootOf[entity.no]!] = 1;
  }
  const [anonymous, unchecked]: [string[], string[]] = [[], []];
  let placed = 0;
  for (const no of board.covered) {
    if (decisions[no]!.partition === null) continue;
    placed++;
    const asset = board.asset(no);
    if (!isIdentified[rootOf[no]!]) anonymous.push(asset.id);
    const outcome = asset.scan?.outcome;
    if (hasFile(asset) && (outcome === 'UNREADABLE' || outcome === 'UNCHECKED')) unchecked.push(asset.id);
  }
  const warn = (ids: string[], what: string): void => {
    board.warnings.push(`The audit will be unresolved: ${countOf(ids.length, 'asset')} ${what} (${listOf(ids, 3)}).`);
  };
  if (anonymous.length > 0 && anonymous.length < placed) warn(anonymous, 'without an identity may show anyone');
  if (unchecked.length > 0) warn(unchecked, 'could not be compared with the others');
}
