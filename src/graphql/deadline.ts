import { UserError } from '../model/errors.js';

/** The time that one request has. */
export class Deadline {
  readonly #startedAt = performance.now();
  #isLifted = false;

  constructor(private readonly timeMs: number) {}

  /** For a mutation: if it were abandoned, its caller could not know whether it was done. */
  lift(): void {
    this.#isLifted = true;
  }

  /** The embedded store never yields to a timer, so each read looks at the clock. */
  check(): void {
    if (!this.#isLifted && performance.now() - this.#startedAt > this.timeMs) throw this.#refusal();
  }

  /** The answer, or a refusal as soon as the time is up. */
  race<Answer>(answer: Promise<Answer>): Promise<Answer> {
    return new Promise((resolve, reject) => {
      const timer = setTimeout(() => this.#isLifted || reject(this.#refusal()), this.timeMs);
      answer.then(resolve, reject).finally(() => clearTimeout(timer));
    });
  }

  #refusal(): UserError {
    return new UserError(
      'TIMED_OUT',
      `The query took longer than the limit of ${this.timeMs / 1000} seconds.`,
      'Ask for less. An audit or other whole-catalog answer is still being made: ask for it again in a while.',
    );
  }
}
