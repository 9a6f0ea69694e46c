/** The servers of the services deployment. */
export interface Services {
  /** Without a `database`, the user's home database. */
  neo4j: { url: string; user?: string; password?: string; database?: string };
  /** `shards` and `replicas` shape the collections that are made from now on. Without them the server decides. */
  qdrant: { url: string; apiKey?: string; shards?: number; replicas?: number };
}

/** Where a catalog lives. */
export interface StoreLocation {
  /** Absolute. With services, its last part names the catalog. */
  dir: string;
  /** Null for the embedded stores. */
  services: Services | null;
}
