/** The servers of the services deployment. */
export interface Services {
  neo4j: { url: string; user?: string; password?: string };
  qdrant: { url: string; apiKey?: string };
}

/** Where a catalog lives. */
export interface StoreLocation {
  /** Absolute. With services, its last part names the catalog. */
  dir: string;
  /** Null for the embedded stores. */
  services: Services | null;
}
