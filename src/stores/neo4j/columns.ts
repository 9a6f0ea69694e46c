import type { Parameters } from './server.js';

/**
 * Sends rows a property at a time, and a property that all rows share just once. The driver spends far longer on a map
 * for each row, whose keys it encodes again and again.
 */
export class Columns<Item> {
  /** @param fields for each property, its value for an item. */
  constructor(private readonly fields: Record<string, (item: Item) => unknown>) {}

  /** Starts a query: `i` counts the items. */
  static readonly UNWIND = 'UNWIND range(0, $count - 1) AS i';

  /** The value of one field for item `i`. */
  static value(name: string): string {
    return `coalesce($columns.${name}[i], $shared.${name})`;
  }

  /** The entries of a Cypher map with every field for item `i`. */
  get entries(): string {
    return Object.keys(this.fields)
      .map((name) => `${name}: ${Columns.value(name)}`)
      .join(', ');
  }

  parametersOf(items: readonly Item[]): { count: bigint; columns: Parameters; shared: Parameters } {
    const [columns, shared]: [Parameters, Parameters] = [{}, {}];
    for (const [name, valueFor] of Object.entries(this.fields)) {
      const values = items.map((item) => valueFor(item) ?? null);
      if (values.every((value) => value === values[0])) shared[name] = values[0];
      else columns[name] = values;
    }
    return { count: BigInt(items.length), columns, shared };
  }
}

/** The fields that Neo4j can hold as properties, with whole numbers as integers. */
export function flatProperties(value: unknown): Parameters {
  const isFlat = (field: unknown): boolean =>
    Array.isArray(field) ? field.every((item) => typeof item === 'string') : typeof field !== 'object';
  const fields = typeof value === 'object' && value !== null ? Object.entries(value) : [];
  return Object.fromEntries(
    fields
      .filter(([name, field]) => /^[A-Za-z]\w*$/.test(name) && isFlat(field))
      .map(([name, field]) => [name, Number.isSafeInteger(field) ? BigInt(field) : field]),
  );
}

export function parseRecords<Value>(records: readonly string[]): Value[] {
  return JSON.parse(`[${records.join()}]`);
}
