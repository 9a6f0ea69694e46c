import { randomUUID } from 'node:crypto';
import { existsSync, mkdirSync, readFileSync, renameSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { replaceFile } from '../../../src/stores/replace-file.js';
import { writeLineageTable } from '../lineage-table.js';
import type { Deployment, Door, Table } from './subjects.js';

/** Who was timed on which table. `peer` is the script when embedded, and bare Cypher on Neo4j. */
export type Contender = [table: Table, deployment: Deployment, door: Door | 'peer'];

export interface Figure {
  seconds: number;
  peakMb?: number;
}

/** By contender. */
type State = Record<string, { catalog?: string; figures: Record<string, Figure> }>;

/** The folder of tables, catalogs and figures, from which a run that was stopped goes on. */
export class Workspace {
  readonly #file: string;
  readonly #state: State;

  constructor(readonly dir: string) {
    mkdirSync(dir, { recursive: true });
    this.#file = join(dir, 'figures.json');
    this.#state = existsSync(this.#file) ? JSON.parse(readFileSync(this.#file, 'utf8')) : {};
  }

  /** The table's file, which is generated on first use. */
  fileOf({ name, assets, smallestIdentity }: Table): string {
    const file = join(this.dir, `${name}.csv`);
    if (!existsSync(file)) {
      writeLineageTable(`${file}.partial`, assets, 1, smallestIdentity);
      renameSync(`${file}.partial`, file);
    }
    return file;
  }

  /** The folder of the contender's catalog, once it has one. */
  catalogOf(contender: Contender): string | undefined {
    const { catalog } = this.#of(contender);
    return catalog && join(this.dir, catalog, catalog);
  }

  /** Starts the contender afresh. Each catalog has a new name, since on Neo4j the earlier one stays. */
  newCatalog(contender: Contender): void {
    const entry = this.#of(contender);
    if (entry.catalog) rmSync(join(this.dir, entry.catalog), { recursive: true, force: true });
    Object.assign(entry, { catalog: `${keyOf(contender)}-${randomUUID().slice(0, 8)}`, figures: {} });
    this.#save();
  }

  figureOf(contender: Contender, task: string): Figure | undefined {
    return this.#of(contender).figures[task];
  }

  record(contender: Contender, task: string, figure: Figure): void {
    this.#of(contender).figures[task] = figure;
    this.#save();
    console.error(`${keyOf(contender)}, ${task}: ${figure.seconds.toPrecision(3)} s`);
  }

  #of(contender: Contender): State[string] {
    this.#state[keyOf(contender)] ??= { figures: {} };
    return this.#state[keyOf(contender)]!;
  }

  #save(): void {
    replaceFile(this.#file, JSON.stringify(this.#state, null, 2));
  }
}

function keyOf([table, deployment, door]: Contender): string {
  return `${table.name}-${deployment}-${door}`;
}
