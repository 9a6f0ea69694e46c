import { hideIdentities } from '../catalog/access/hide-identities.js';
import type { MediaRoots } from '../catalog/access/media-roots.js';
import { Answers } from '../catalog/browsing/answers.js';
import { usualQuestions } from '../catalog/browsing/usual-questions.js';
import { WorkAhead } from '../catalog/browsing/work-ahead.js';
import type { Catalog } from '../catalog/core/catalog.js';
import { JobRunner, type JobRunnerOptions } from '../catalog/jobs/job-runner.js';
import { Workshop } from '../catalog/jobs/workshop.js';
import { hasRole, TRUSTED_ROLE, type Viewer } from '../model/role.js';
import type { Limits } from './limits.js';

/** The catalog as some roles see it, with the answers that were made from that. */
export interface Outlook {
  catalog: Catalog;
  answers: Answers;
  workAhead: WorkAhead;
}

/** What all the requests to one server share. */
export class Backend {
  /** It reads no file outside the media roots. */
  readonly catalog: Catalog;
  readonly workshop: Workshop;
  readonly #trusted: Outlook;
  readonly #withoutIdentities: Outlook;
  #jobRunner: JobRunner | undefined;
  #onError: (error: unknown) => void = () => {};

  constructor(
    catalog: Catalog,
    readonly limits: Limits,
    readonly mediaRoots: MediaRoots,
  ) {
    this.catalog = mediaRoots.confine(catalog);
    this.workshop = new Workshop(this.catalog, mediaRoots);
    this.#trusted = this.#outlookOn(this.catalog);
    this.#withoutIdentities = this.#outlookOn(hideIdentities(this.catalog));
  }

  outlookOf(viewer: Viewer): Outlook {
    return hasRole(viewer, TRUSTED_ROLE) ? this.#trusted : this.#withoutIdentities;
  }

  /** The latest revision for which the web app's answers were made ahead, for any role. */
  get preparedRevision(): number {
    return Math.max(this.#trusted.workAhead.preparedRevision, this.#withoutIdentities.workAhead.preparedRevision);
  }

  /** Starts the work that no request waits for. */
  start(options: JobRunnerOptions): void {
    this.#onError = options.onError;
    this.#jobRunner = new JobRunner(this.catalog, this.mediaRoots, options);
  }

  wakeJobs(): void {
    this.#jobRunner?.wake();
  }

  async close(): Promise<void> {
    const parts = [this.#trusted.workAhead, this.#withoutIdentities.workAhead, this.#jobRunner, this.workshop];
    await Promise.all(parts.map((part) => part?.close()));
  }

  #outlookOn(catalog: Catalog): Outlook {
    const answers = new Answers(this.workshop);
    const asking = { answers: answers.ahead(), workshop: this.workshop, mayPreview: catalog === this.catalog };
    const workAhead = new WorkAhead(
      catalog,
      (view) => usualQuestions(view, asking),
      (error) => this.#onError(error),
    );
    return { catalog, answers, workAhead };
  }
}
