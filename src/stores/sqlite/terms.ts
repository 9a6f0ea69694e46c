import { valueFor } from '../../model/batches.js';
import type { Connection } from './connection.js';

/** No term has this number, so a search for unknown text matches nothing. */
const UNKNOWN_TERM = -1;

/** Text that many rows share, stored once under a number. Terms are never removed or changed. */
export class Terms {
  readonly #numbers = new Map<string, number>();
  readonly #texts = new Map<number, string>();
  readonly #values = new Map<number, unknown>();

  constructor(private readonly sql: Connection) {}

  find(text: string): number {
    let term = this.#numbers.get(text);
    if (term !== undefined) return term;
    term = this.sql.value<number>('SELECT term FROM terms WHERE text = @text', { text });
    if (term === undefined) return UNKNOWN_TERM;
    this.#numbers.set(text, term);
    return term;
  }

  /** Finds the text's number or gives it one. Only within a transaction. */
  intern(text: string): number {
    const term = this.find(text);
    if (term !== UNKNOWN_TERM) return term;
    this.sql.run('INSERT INTO terms (text) VALUES (@text)', { text });
    return this.find(text);
  }

  text(term: number): string {
    let text = this.#texts.get(term);
    if (text === undefined) {
      text = this.sql.value<string>('SELECT text FROM terms WHERE term = @term', { term }) as string;
      this.#texts.set(term, text);
    }
    return text;
  }

  /** The term's text as JSON. Every caller gets the same object. */
  json<Value>(term: number): Value {
    return valueFor(this.#values, term, () => JSON.parse(this.text(term))) as Value;
  }

  /** After a rollback, whose numbers will be given again. */
  forget(): void {
    this.#numbers.clear();
    this.#texts.clear();
    this.#values.clear();
  }
}

/** The open database, as the files that read and write its tables see it. */
export interface Tables {
  sql: Connection;
  terms: Terms;
}
