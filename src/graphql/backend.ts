import { hideIdentities } from '../catalog/access/hide-identities.js';
import type { MediaRoots } from '../catalog/access/media-roots.js';
import type { Catalog } from '../catalog/core/catalog.js';
import { JobRunner, type JobRunnerOptions } from '../catalog/jobs/job-runner.js';
import { Workshop } from '../catalog/jobs/workshop.js';
import { hasRole, TRUSTED_ROLE, type Viewer } from '../model/role.js';
import type { Limits } from './limits.js';

/** What all the requests to one server share. */
export class Backend {
  readonly workshop: Workshop;
  readonly #withoutIdentities: Catalog;
  #jobRunner: JobRunner | undefined;

  constructor(
    readonly catalog: Catalog,
    readonly limits: Limits,
    readonly mediaRoots: MediaRoots,
  ) {
    this.workshop = new Workshop(catalog, mediaRoots);
    this.#withoutIdentities = hideIdentities(catalog);
  }

  catalogFor(viewer: Viewer): Catalog {
    return hasRole(viewer, TRUSTED_ROLE) ? this.catalog : this.#withoutIdentities;
  }

  startJobs(options: JobRunnerOptions): void {
    this.#jobRunner = new JobRunner(this.catalog, this.mediaRoots, options);
  }

  wakeJobs(): void {
    this.#jobRunner?.wake();
  }

  async close(): Promise<void> {
    await Promise.all([this.#jobRunner?.close(), this.workshop.close()]);
  }
}
