import { countOf, verb } from '../../model/phrases.js';
import { type Check, UNTESTED } from '../check.js';
import { edgePairs } from '../evidence.js';
import { familiesOf } from '../families.js';
import { anyHas } from '../fields.js';

export const strongestMatches: Check = {
  name: 'strongest-matches',
  title: 'Strongest matches across the boundary',
  method: 'Every edge between different pictures on two sides, of any kind and status, by score and with its review.',
  run(subject) {
    const { boundary } = subject;
    const families = familiesOf(boundary, 'identical');
    const pictures = boundary.spread((asset) => families.find(asset));
    const edges = boundary.snapshot.edges.filter(({ a, b }) => pictures.separates(families.find(a), families.find(b)));
    if (edges.length === 0) return anyHas(boundary, 'pixels') ? [] : UNTESTED;
    const reviewed = edges.filter((edge) => edge.reviewed);
    const related = edges.filter(({ kind }) => kind === 'RELATED').length;
    const strongest = edgePairs(subject, edges);
    const shown = new Set(strongest.map(({ edge }) => edge!.id));
    return [
      {
        severity: 'info',
        summary: `${countOf(edges.length, 'visual match', 'visual matches')} ${verb(edges.length, 'crosses', 'cross')} a boundary: ${related} merely related, ${reviewed.length} reviewed.`,
        remedy: 'Look at the strongest. A related pair, such as another view of one object, binds once you accept it.',
        assets: edges.flatMap(({ a, b }) => [a, b]),
        // A reviewer's verdict is what an outsider most wants to see, however weak the match.
        pairs: [...strongest, ...edgePairs(subject, reviewed).filter(({ edge }) => !shown.has(edge!.id))],
        figures: { edges: edges.length, related, reviewed: reviewed.length },
      },
    ];
  },
};
