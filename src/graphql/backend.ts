import { hideIdentities } from '../catalog/access/hide-identities.js';
import type { MediaRoots } from '../catalog/access/media-roots.js';
import type { Catalog } from '../catalog/core/catalog.js';
import { hasRole, TRUSTED_ROLE, type Viewer } from '../model/role.js';
import type { Limits } from './limits.js';

/** What all the requests to one server share. */
export class Backend {
  readonly #withoutIdentities: Catalog;

  constructor(
    readonly catalog: Catalog,
    readonly limits: Limits,
    readonly mediaRoots: MediaRoots,
  ) {
    this.#withoutIdentities = hideIdentities(catalog);
  }

  catalogFor(viewer: Viewer): Catalog {
    return hasRole(viewer, TRUSTED_ROLE) ? this.catalog : this.#withoutIdentities;
  }
}
