import { SingleBar } from 'cli-progress';
import type { Progress } from '../model/progress.js';

/** Work that ends sooner than this shows nothing. */
const QUIET_MS = process.stderr.isTTY ? 300 : 10_000;

/** Shows progress on stderr: a bar on a terminal, and a line every ten seconds in a log. */
export class ProgressBar {
  readonly #startedAt = performance.now();
  #bar: SingleBar | undefined;
  #stage: string | undefined;

  readonly update = ({ stage, done, total }: Progress): void => {
    if (performance.now() - this.#startedAt < QUIET_MS) return;
    if (done === total) {
      this.stop();
      return;
    }
    if (stage !== this.#stage || !this.#bar) {
      this.stop();
      this.#stage = stage;
      this.#bar = new SingleBar({
        format: total === undefined ? '{stage} {value}' : '{stage} [{bar}] {value}/{total}, {duration_formatted}',
        stream: process.stderr,
        clearOnComplete: true,
        noTTYOutput: true,
        notTTYSchedule: 10_000,
        linewrap: true,
      });
      this.#bar.start(total ?? Number.MAX_SAFE_INTEGER, done, { stage });
    }
    if (total !== undefined) this.#bar?.setTotal(total);
    this.#bar?.update(done);
  };

  stop(): void {
    this.#bar?.stop();
    this.#bar = undefined;
  }
}
