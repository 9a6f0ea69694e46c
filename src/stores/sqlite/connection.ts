import type { Database, Statement } from 'better-sqlite3';
import { translateError } from './errors.js';

/** Named parameters. An array is sent as JSON. */
export type Parameters = Record<string, unknown>;

/** One statement for many rows saves most of the cost of crossing into SQLite. */
const ROWS_PER_INSERT = 100;

/** Prepared statements over one database file. */
export class Connection {
  readonly #statements = new Map<string, Statement>();

  constructor(readonly database: Database) {}

  run(sql: string, parameters: Parameters = {}): number {
    return this.#use(sql, (statement) => statement.run(bindable(parameters)).changes);
  }

  /** The first column of the first row. */
  value<Value>(sql: string, parameters: Parameters = {}): Value | undefined {
    return this.#use(sql, (statement) => statement.pluck().get(bindable(parameters)) as Value | undefined);
  }

  /** The first row, which must exist. */
  row<Row extends unknown[]>(sql: string, parameters: Parameters): Row {
    return this.#use(sql, (statement) => statement.raw().get(bindable(parameters)) as Row);
  }

  /** Each row, read only when it is reached. Nothing can be written until the loop over them has ended. */
  *rows<Row extends unknown[]>(sql: string, parameters: Parameters): Generator<Row> {
    try {
      yield* this.#use(sql, (statement) => statement.raw().iterate(bindable(parameters)) as Iterable<Row>);
    } catch (error) {
      throw translateError(error, this.database.name);
    }
  }

  /** The first column of every row. */
  column<Value>(sql: string, parameters: Parameters = {}): Value[] {
    return this.#use(sql, (statement) => statement.pluck().all(bindable(parameters)) as Value[]);
  }

  /** Every row of a query that selects one column of JSON. One parse of them all is much quicker than rows. */
  json<Value>(sql: string, parameters: Parameters = {}): Value[] {
    return JSON.parse(`[${this.column(sql, parameters).join()}]`);
  }

  /** As `json`, in no set order. For a long page it is quicker, since no row crosses out of SQLite by itself. */
  unordered<Value>(sql: string, parameters: Parameters): Value[] {
    const whole = `WITH found (item) AS (${sql}) SELECT concat('[', group_concat(item), ']') FROM found`;
    return JSON.parse(this.value(whole, parameters)!);
  }

  /** The named columns of a query's rows, which are in no set order. */
  columns<Columns extends unknown[][]>(names: readonly string[], sql: string, parameters: Parameters): Columns {
    const whole = `SELECT ${names.map((name) => `json_group_array(${name})`).join()} FROM (SELECT ${names.join()} ${sql})`;
    return this.row<string[]>(whole, parameters).map((column) => JSON.parse(column)) as Columns;
  }

  /** Inserts rows, given end to end in `cells`. One whose key is taken is ignored, so a batch can arrive twice. */
  insert(table: string, columns: readonly string[], cells: readonly unknown[]): void {
    const row = `(${columns.map(() => '?').join()})`;
    let start = 0;
    for (const rows of [ROWS_PER_INSERT, 1]) {
      const length = rows * columns.length;
      if (start + length > cells.length) continue;
      const sql = `INSERT OR IGNORE INTO ${table} (${columns.join()}) VALUES ${Array(rows).fill(row).join()}`;
      this.#use(sql, (statement) => {
        for (; start + length <= cells.length; start += length) statement.run(...cells.slice(start, start + length));
      });
    }
  }

  #use<Result>(sql: string, use: (statement: Statement) => Result): Result {
    try {
      let statement = this.#statements.get(sql);
      if (!statement) {
        statement = this.database.prepare(sql);
        this.#statements.set(sql, statement);
      }
      return use(statement);
    } catch (error) {
      throw translateError(error, this.database.name);
    }
  }
}

function bindable(parameters: Parameters): Parameters {
  const bound: Parameters = {};
  for (const [name, value] of Object.entries(parameters)) {
    if (Array.isArray(value)) bound[name] = JSON.stringify(value);
    else bound[name] = typeof value === 'boolean' ? Number(value) : value;
  }
  return bound;
}
