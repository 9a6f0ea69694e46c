import { resolve } from 'node:path';
import { DEFAULT_CATALOG_DIR } from '../../model/command-line.js';
import { UserError } from '../../model/errors.js';
import type { PathCheck } from '../../model/path-check.js';
import type { GraphStore } from '../../stores/graph-store.js';
import {
  openGraphStore,
  type Services,
  type StoreLocation,
  servicesFromEnvironment,
} from '../../stores/open-stores.js';
import { isCatalogFolder, prepareCatalogFolder } from './folder.js';

export { type Services, servicesFromEnvironment };

export interface OpenCatalogOptions {
  /** The catalog's folder; `.unseen` by default. With services, its name names the catalog. */
  dir?: string;
  /** Neo4j and Qdrant, or null for the embedded stores. By default the `UNSEEN_*` environment variables decide. */
  services?: Services | null;
  /** False refuses to start a new catalog, so that a mistyped folder is not read as an empty dataset. */
  create?: boolean;
}

interface Closable {
  close(): Promise<void> | void;
}

/** An open catalog. Pass it to the use cases, and close it when done. */
export class Catalog {
  readonly #resources = new Map<unknown, Promise<Closable>>();

  constructor(
    readonly location: StoreLocation,
    readonly graph: GraphStore,
    /** Sees every dataset file and folder before it is read. Only a server's catalog has one. */
    readonly checkPath?: PathCheck,
  ) {}

  /** The absolute path of its folder. */
  get dir(): string {
    return this.location.dir;
  }

  /** Something opened on first use, shared from then on, and closed with the catalog, such as the vector index. */
  resource<Resource extends Closable>(open: (location: StoreLocation) => Promise<Resource>): Promise<Resource> {
    let resource = this.#resources.get(open) as Promise<Resource> | undefined;
    if (!resource) {
      resource = open(this.location);
      this.#resources.set(open, resource);
      // Forgotten on failure, so that a service that comes back is tried again.
      resource.catch(() => this.#resources.delete(open));
    }
    return resource;
  }

  /** This catalog through other reads or another check. It shares the connections: close only the original. */
  through({ graph = this.graph, checkPath = this.checkPath }: Partial<Pick<Catalog, 'graph' | 'checkPath'>>): Catalog {
    return Object.assign(new Catalog(this.location, graph, checkPath), { resource: this.resource.bind(this) });
  }

  async close(): Promise<void> {
    try {
      for (const opened of await Promise.allSettled(this.#resources.values())) {
        if (opened.status === 'fulfilled') await opened.value.close();
      }
    } finally {
      await this.graph.close();
    }
  }
}

/** Opens a catalog, creating it unless told not to. */
export async function openCatalog(options: OpenCatalogOptions = {}): Promise<Catalog> {
  const dir = resolve(options.dir ?? DEFAULT_CATALOG_DIR);
  const services = options.services === undefined ? servicesFromEnvironment(process.env) : options.services;
  const mustExist = options.create === false;
  // A catalog on the services may have been made on another machine, so only its head can tell.
  if (mustExist && !services && !isCatalogFolder(dir)) throw noCatalogError(dir);
  prepareCatalogFolder(dir);
  const location = { dir, services };
  const catalog = new Catalog(location, await openGraphStore(location));
  if (mustExist && (await catalog.graph.getHead()).number === 0) {
    await catalog.close();
    throw noCatalogError(dir);
  }
  return catalog;
}

function noCatalogError(dir: string): UserError {
  return new UserError(
    'NO_CATALOG',
    `Nothing has been ingested into ${dir}.`,
    'Run `unseen ingest PATH` or `unseen audit PATH` first, or name another catalog with --catalog.',
  );
}
