import type { Answers } from '../catalog/browsing/answers.js';
import type { Catalog } from '../catalog/core/catalog.js';
import { type View, viewOf } from '../catalog/core/view.js';
import type { Viewer } from '../model/role.js';
import type { Backend } from './backend.js';
import { Deadline } from './deadline.js';
import { createLoaders, type Loaders } from './loaders.js';

/** What the log and the metrics hear of a request. */
export interface RequestObserver {
  onOperation(name: string | undefined): void;
  /** Each distinct error, with its real cause. */
  onError(error: unknown): void;
}

/** What the resolvers of one request share. Apollo hands them a shallow copy, so it has no private fields. */
export class RequestContext {
  /** The one revision that the request reads. Set before any resolver runs. */
  view!: View;
  loaders!: Loaders;
  /** The catalog as this viewer may see it. */
  readonly catalog: Catalog;
  readonly answers: Answers;
  readonly deadline: Deadline;

  constructor(
    readonly backend: Backend,
    readonly viewer: Viewer,
    readonly observer: RequestObserver,
  ) {
    ({ catalog: this.catalog, answers: this.answers } = backend.outlookOf(viewer));
    this.deadline = new Deadline(backend.limits.timeMs);
  }

  /** From now on reads this revision; by default, the latest. */
  async readAt(revision?: number): Promise<void> {
    this.view = await viewOf(this.catalog, revision);
    this.loaders = createLoaders(this.view, this.backend.workshop, this.answers, this.deadline);
  }
}
