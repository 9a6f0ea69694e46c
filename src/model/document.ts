/**
 * A kind of small named record that is versioned with the catalog: a claim, a collection, a split's header, a review.
 * `Body` must survive JSON. Each kind is declared beside its body's type.
 */
export interface DocumentType<Body> {
  /** A capitalised word. In Neo4j it is the node's label. */
  readonly label: string;
  /** Never set: it only carries the type. */
  readonly body?: Body;
}

/** A value with the revisions that added and retired it. It holds at revision `r` when `added <= r < retired`. */
export interface Versioned<Value> {
  value: Value;
  added: number;
  retired?: number;
}

/** A value as it will come back from a store: through JSON, and so without undefined fields. */
export function asStored<Value>(value: Value): Value {
  return JSON.parse(JSON.stringify(value));
}
