import type { GraphReader } from '../../stores/graph-store.js';

/** The same store, with some of its reads replaced. */
export function withReads<Store extends GraphReader>(store: Store, reads: Partial<GraphReader>): Store {
  return new Proxy(store, {
    get: (_, name: keyof GraphReader) => reads[name] ?? store[name]?.bind(store),
  });
}
