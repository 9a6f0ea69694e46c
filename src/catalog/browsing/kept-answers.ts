import { LRUCache } from 'lru-cache';
import { sha256 } from '../../model/digest.js';
import { UserError } from '../../model/errors.js';
import type { Revision } from '../../model/revision.js';
import { revisionsBetween } from '../core/touched.js';
import type { View } from '../core/view.js';
import { isPassingFault } from '../jobs/passing-faults.js';

const MOST_ANSWERS = 32;

/** Whether an answer is still right after these revisions. */
export type Outlasts<Answer> = (answer: Answer, revisions: readonly Revision[]) => boolean;

interface Entry {
  answer: Promise<unknown>;
  /** Set once the answer is there, if it can outlast a change at all. */
  outlasts?: (revisions: readonly Revision[]) => boolean;
}

/**
 * Answers that take long, each given only at revisions at which it is right. Everyone who asks the same gets the one
 * answer, also while it is being made. A change drops those that do not say that they outlast it, and an erasure drops
 * all, since it changes the past too.
 */
export class KeptAnswers {
  readonly #entries = new LRUCache<string, Entry>({ max: MOST_ANSWERS });
  /** Every entry is right while this is the catalog's head. */
  #head = 0;

  /** @param question plain data that settles the answer, given the revision. */
  async get<Answer>(
    view: View,
    question: unknown,
    make: () => Promise<Answer>,
    outlasts?: Outlasts<Answer>,
  ): Promise<Answer> {
    await this.#follow(view);
    const isLatest = view.at === this.#head;
    const key = sha256(JSON.stringify([question, isLatest || view.at]));
    const kept = this.#entries.get(key);
    if (kept) return kept.answer as Promise<Answer>;

    const answer = make();
    const entry: Entry = { answer };
    this.#entries.set(key, entry);
    answer.then(
      (made) => {
        if (isLatest && outlasts) entry.outlasts = (revisions) => outlasts(made, revisions);
      },
      (error) => {
        // A refusal is an answer too, and may take as long to reach.
        const isFinal = error instanceof UserError && !isPassingFault(error);
        if (!isFinal && this.#entries.peek(key) === entry) this.#entries.delete(key);
      },
    );
    return answer;
  }

  async #follow({ graph }: View): Promise<void> {
    const { number: at } = await graph.getHead();
    while (this.#head < at) {
      const since = this.#head;
      const revisions = this.#entries.size > 0 ? await revisionsBetween(graph, since, at) : undefined;
      // Another request followed meanwhile, and may have added answers that are later than these revisions.
      if (this.#head !== since) continue;
      const isPastIntact = revisions?.every(({ action }) => action !== 'forget');
      for (const [key, { outlasts }] of [...this.#entries]) {
        if (!isPastIntact || !outlasts?.(revisions!)) this.#entries.delete(key);
      }
      this.#head = at;
    }
  }
}
