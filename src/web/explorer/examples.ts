import guide from '@docs/graphql.md?raw';
import { Kind, parse, valueFromASTUntyped } from 'graphql';

export interface Example {
  /** Its operation's name. */
  title: string;
  /** The guide's heading above it. */
  section: string;
  isMutation: boolean;
  query: string;
  /** Its variables' default values, which suit the guide's own catalog. */
  defaults: Record<string, unknown>;
}

/** The `graphql` blocks of the guide. */
export const EXAMPLES: Example[] = guide.split(/^## /m).flatMap((section) =>
  [...section.matchAll(/^```graphql\r?\n(.*?)^```/gms)].map(([, query]) => {
    const operation = parse(query!).definitions.find((each) => each.kind === Kind.OPERATION_DEFINITION)!;
    const defaults = (operation.variableDefinitions ?? []).map(({ variable, defaultValue }) => [
      variable.name.value,
      defaultValue ? valueFromASTUntyped(defaultValue) : null,
    ]);
    return {
      title: operation.name!.value,
      section: section.slice(0, section.indexOf('\n')),
      isMutation: operation.operation === 'mutation',
      query: query!,
      defaults: Object.fromEntries(defaults),
    };
  }),
);

/** An example's variables as text. A query gets this catalog's assets and split, so that it runs; a mutation never does. */
export function variablesOf({ isMutation, defaults }: Example, ids: string[], split: string | undefined): string {
  const own: Record<string, unknown> = isMutation ? {} : { asset: ids[0], other: ids[1], ids, split };
  const values = Object.entries(defaults).map(([name, value]) => [name, own[name] ?? value]);
  return JSON.stringify(Object.fromEntries(values), null, 2);
}
