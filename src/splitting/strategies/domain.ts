import type { NodeNo } from '../../model/asset.js';
import { groupBy } from '../../model/batches.js';
import { UserError } from '../../model/errors.js';
import { compareText } from '../../model/order.js';
import { comparePartitions } from '../../model/partition.js';
import { countOf, listOf } from '../../model/phrases.js';
import { type Board, type Decision, leftOut } from '../board.js';
import { type Field, readField } from '../fields.js';
import { placeByRule } from './by-rule.js';

/** More domains than this are identities rather than sites, and want k folds. */
const MOST_DOMAIN_FOLDS = 200;

/**
 * Holds out the named domains, or makes each domain a fold. The groups of other domains stay open.
 * Of a group that spans domains, one side stays (the held-out one, or among folds the largest) and the rest is left out,
 * as are assets whose domain is unknown, since it may be a held-out one.
 *
 * @returns each held-out domain's partition.
 */
export function placeByDomain(board: Board): Map<string, string> {
  const { field: name, test } = board.request.settings.domain!;
  const field = readField(board, name);
  const partitionOf = heldOutPartitions(board, field);

  const rule = (members: readonly NodeNo[]): (Decision | undefined)[] => {
    const domains = members.map((no) => field.valuesOf(no));
    // Null: the asset itself is in domains on different sides. Undefined: it is in none that is held out.
    const sides = domains.map((values) =>
      values.every((value) => partitionOf.get(value) === partitionOf.get(values[0]!))
        ? partitionOf.get(values[0]!)
        : null,
    );
    const [staying] = [...groupBy(members.keys(), (i) => sides[i])]
      .filter((entry): entry is [string, number[]] => typeof entry[0] === 'string')
      .sort(([a, inA], [b, inB]) => (test ? 0 : inB.length - inA.length) || comparePartitions(b, a));
    return sides.map((side, i) => {
      if (domains[i]!.length === 0) return leftOut('no_domain');
      if (side === null || side !== staying?.[0]) return leftOut('spans_domains', staying && members[staying[1][0]!]);
      return side === undefined
        ? undefined
        : { partition: side, rule: 'domain', cause: field.entityOf(domains[i]![0]!) };
    });
  };
  placeByRule(board, rule, 'spans_domains', [...partitionOf.values()]);
  return partitionOf;
}

function heldOutPartitions(board: Board, field: Field): Map<string, string> {
  const { field: name, test, val = [] } = board.request.settings.domain!;
  const present = new Set<string>();
  for (const no of board.covered) for (const value of field.valuesOf(no)) present.add(value);
  const domains = [...present].sort(compareText);
  if (!test) return foldsOf(board, name, domains, field);

  const partitionOf = new Map<string, string>();
  for (const [partition, keys] of Object.entries({ val, test })) {
    for (const key of keys) {
      const domain = field.valueNamed(key);
      if (!present.has(domain)) {
        throw new UserError(
          'UNKNOWN_DOMAIN',
          `No asset of this split has the ${name} "${key}".`,
          `Choose from ${listOf(domains, 20)}.`,
        );
      }
      if ((partitionOf.get(domain) ?? partition) !== partition) {
        throw new UserError(
          'INVALID_SPLIT',
          `The ${name} "${key}" is held out for both val and test.`,
          'Name it once.',
        );
      }
      partitionOf.set(domain, partition);
    }
  }
  return partitionOf;
}

/** A later version keeps the folds that its domains had, and adds new ones after them. */
function foldsOf({ request }: Board, name: string, domains: readonly string[], field: Field): Map<string, string> {
  const all = [...new Set([...(request.earlier?.domains ?? []).map(field.valueNamed), ...domains])];
  if (all.length >= 2 && all.length <= MOST_DOMAIN_FOLDS) return new Map(all.map((domain, i) => [domain, `fold${i}`]));
  throw new UserError(
    'INVALID_SPLIT',
    `Leaving one ${name} out needs 2 to ${MOST_DOMAIN_FOLDS} of them, and this split has ${countOf(all.length, 'value')}.`,
    `Choose another field, or use --folds under a claim in which ${name} binds.`,
  );
}
