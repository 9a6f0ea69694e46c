import {
  type DocumentNode,
  type GraphQLField,
  type GraphQLSchema,
  getNamedType,
  getNullableType,
  isCompositeType,
  isListType,
  Kind,
  type SelectionSetNode,
} from 'graphql';
import { type ComplexityEstimatorArgs, getComplexity } from 'graphql-query-complexity';
import { UserError } from '../model/errors.js';
import { formatCount } from '../model/phrases.js';

/** What one request may ask for. */
export interface Limits {
  bodyBytes: number;
  /** Words and punctuation marks in the query's text. Values sent as variables do not count. */
  tokens: number;
  /** Fields within fields. */
  depth: number;
  /** About how many values the answer could hold. */
  cost: number;
  pageSize: number;
  /** Items in a list that is sent, such as IDs or reviews. */
  batchSize: number;
  /** For a query. A mutation is never abandoned halfway. */
  timeMs: number;
}

export const DEFAULT_LIMITS: Limits = {
  bodyBytes: 32 * 2 ** 20,
  tokens: 10_000,
  depth: 15,
  cost: 1_000_000,
  pageSize: 1_000,
  batchSize: 100_000,
  timeMs: 30_000,
};

/** The cost of a field that walks the graph, and of one that reads the whole catalog. */
export const WALK_COST = 1_000;
export const WHOLE_CATALOG_COST = 50_000;

/** What a list that is not paged, such as a path's steps, is taken to hold. */
const USUAL_LIST_LENGTH = 4;

function overLimit(code: string, what: string, amount: number, limit: number, remedy: string): UserError {
  return new UserError(code, `${what} is ${formatCount(amount)}, and the limit is ${formatCount(limit)}.`, remedy);
}

export function checkRange(name: string, count: number, most: number): void {
  if (count >= 0 && count <= most) return;
  throw new UserError(
    'INVALID_PAGE_SIZE',
    `${name} cannot be ${count}.`,
    `Give a number from 0 to ${formatCount(most)}.`,
  );
}

/** Refuses a valid request that is too deep or too costly, before any of it runs. */
export function checkSize(
  schema: GraphQLSchema,
  request: { query: DocumentNode; variables?: Record<string, unknown>; operationName?: string },
  limits: Limits,
): void {
  const depth = depthOf(request.query);
  if (depth > limits.depth) {
    throw overLimit('TOO_DEEP', "The query's depth", depth, limits.depth, 'Ask for the deeper part separately.');
  }
  const cost = getComplexity({ schema, ...request, estimators: [(each) => costOf(each, limits)] });
  if (cost > limits.cost) {
    const remedy = 'Ask for smaller pages or fewer fields: pages within pages multiply.';
    throw overLimit('TOO_COSTLY', "The query's cost", cost, limits.cost, remedy);
  }
}

function costOf({ type, field, args, childComplexity }: ComplexityEstimatorArgs, limits: Limits): number {
  for (const [name, value] of Object.entries(args)) {
    if (!Array.isArray(value) || value.length <= limits.batchSize) continue;
    throw overLimit('BATCH_TOO_LARGE', `The length of ${name}`, value.length, limits.batchSize, 'Send it in parts.');
  }
  const { first } = args;
  if (typeof first === 'number') checkRange(`The first of ${field.name}`, first, limits.pageSize);
  const own = (field.extensions.complexity as number | undefined) ?? 1;
  if (typeof first === 'number') return own + first * childComplexity;
  if (!isListOfObjects(field)) return own + childComplexity + (args.ids?.length ?? 0);
  // A page's length was counted at the field that asked for it.
  const length = type.name.endsWith('Connection') ? 1 : (args.ids?.length ?? USUAL_LIST_LENGTH);
  return own + length * childComplexity;
}

function isListOfObjects({ type }: GraphQLField<unknown, unknown>): boolean {
  return isListType(getNullableType(type)) && isCompositeType(getNamedType(type));
}

/** Introspection is left out: its usual query is deep, and graphql-js bounds it. */
function depthOf({ definitions }: DocumentNode): number {
  const fragments = new Map<string, SelectionSetNode>();
  for (const each of definitions) {
    if (each.kind === Kind.FRAGMENT_DEFINITION) fragments.set(each.name.value, each.selectionSet);
  }
  const known = new Map<SelectionSetNode | undefined, number>([[undefined, 0]]);
  const depthBelow = (set: SelectionSetNode | undefined): number => {
    if (!known.has(set)) {
      const depths = set!.selections.map((each) => {
        if (each.kind === Kind.FRAGMENT_SPREAD) return depthBelow(fragments.get(each.name.value));
        if (each.kind === Kind.INLINE_FRAGMENT) return depthBelow(each.selectionSet);
        return each.name.value.startsWith('__') ? 0 : 1 + depthBelow(each.selectionSet);
      });
      known.set(set, Math.max(...depths));
    }
    return known.get(set)!;
  };
  return Math.max(
    ...definitions.map((each) => (each.kind === Kind.OPERATION_DEFINITION ? depthBelow(each.selectionSet) : 0)),
  );
}
