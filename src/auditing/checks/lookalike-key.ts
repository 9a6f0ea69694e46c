import { nodeId } from '../../model/entity.js';
import { countOf, verb } from '../../model/phrases.js';
import { type Check, UNTESTED } from '../check.js';
import { describeShares, tableOf } from '../evidence.js';
import { joined } from '../select.js';

export const lookalikeKey: Check = {
  name: 'lookalike-key',
  title: 'Keys spelt in two ways',
  method:
    'Keys on different sides that differ only in letter case or as spellings of one number, or where one lists the other.',
  decides: 'unresolved',
  run({ boundary, collections }) {
    const pairs = collections.flatMap(({ lookalikeKeys = [] }) => lookalikeKeys.map(([a, b]) => ({ a, b })));
    if (pairs.length === 0) return UNTESTED;
    const crossing = pairs.filter(({ a, b }) => boundary.separates(a, b));
    if (crossing.length === 0) return [];
    const exposed = boundary.exposedBy(crossing);
    const table = tableOf(['key', 'also spelt'], crossing, ({ a, b }) =>
      [a, b].map((no) => nodeId(boundary.snapshot.entities[no]!)),
    );
    return [
      {
        severity: 'unresolved',
        summary: `${countOf(crossing.length, 'key')} may be on both sides under two spellings, such as ${table.rows[0]!.join(' and ')}, with ${describeShares(boundary, exposed)} at stake.`,
        remedy: `Spell ${verb(crossing.length, 'it', 'each')} one way, or join the two with \`unseen link\`. If they do differ, waive this check.`,
        assets: joined(exposed),
        table,
        figures: { keys: crossing.length },
      },
    ];
  },
};
