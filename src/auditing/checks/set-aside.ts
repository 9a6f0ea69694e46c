import { countOf, verb } from '../../model/phrases.js';
import { type Check, UNTESTED } from '../check.js';
import { edgePairs } from '../evidence.js';

export const setAside: Check = {
  name: 'set-aside',
  title: 'Matches with an excluded picture',
  method: 'CONTAINS edges and pending copies with one end excluded, whose two groups still lie on different sides.',
  run(subject) {
    const { boundary } = subject;
    if (boundary.excluded.size === 0) return UNTESTED;
    const edges = boundary.snapshot.edges.filter(
      (edge) =>
        edge.kind !== 'RELATED' &&
        edge.status !== 'REJECTED' &&
        boundary.separates(edge.a, edge.b) &&
        !boundary.crosses(edge),
    );
    if (edges.length === 0) return [];
    return [
      {
        severity: 'warning',
        summary: `${countOf(edges.length, 'match', 'matches')} ${verb(edges.length, 'has', 'have')} one picture excluded, but the rest of its group is on the other side.`,
        remedy: 'No picture is on both sides, yet a recording or identity may be. Review the pairs.',
        assets: boundary.exposedBy(edges).flat(),
        pairs: edgePairs(subject, edges),
        figures: { edges: edges.length },
      },
    ];
  },
};
