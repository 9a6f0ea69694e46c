import { listProblems, UserError } from '../model/errors.js';
import { countOf } from '../model/phrases.js';

const MOST_KEPT = 20;

/** Collects what is wrong with a file's rows, so that one run shows them together. */
export class BadRows {
  private readonly problems: string[] = [];
  private readonly remedies = new Set<string>();
  private count = 0;

  constructor(
    private readonly file: string,
    private readonly code = 'BAD_ROWS',
  ) {}

  /** `place` is a line number, or a path where the file has no lines. */
  add(place: number | string, problem: string, remedy: string): void {
    if (this.count++ >= MOST_KEPT) return;
    this.problems.push(`${typeof place === 'number' ? `line ${place}` : place}: ${problem}`);
    this.remedies.add(remedy);
  }

  throwIfAny(): void {
    if (this.count === 0) return;
    const heading = `${this.file} has ${countOf(this.count, 'problem')}:`;
    throw new UserError(this.code, listProblems(heading, this.problems, this.count), [...this.remedies].join(' '));
  }
}
