import { STATUSES } from '../../model/edge.js';
import type { Link, LinkDetail, LinkKey, Origin } from '../../model/link.js';
import { CELL, CELLS_PER_LINK, insertRuns, NONE } from './link-runs.js';
import type { Tables, Terms } from './terms.js';

/** In `retired_links`, since no collection has an empty name and a key cannot be null. */
export const NO_COLLECTION = '';

/** A draft's changes to links. They wait in memory, 28 bytes a link, to be sorted and stored as it is published. */
export class DraftLinks {
  readonly #batches = new Map<string, Int32Array>();
  readonly #details: LinkDetail[] = [];
  readonly #retired: unknown[] = [];

  add(terms: Terms, links: readonly Link[]): void {
    // A link is put once in a revision, so the first tells whether the batch has arrived before.
    const [first] = links;
    const name = first && JSON.stringify([first.from, first.to, first.kind, first.origin.collection]);
    if (!name || this.#batches.has(name)) return;

    const origins = new Map<Origin, number>();
    const cells = new Int32Array(links.length * CELLS_PER_LINK);
    let start = 0;
    for (const { from, to, kind, origin, status, row = NONE, detail } of links) {
      cells[start + CELL.from] = from;
      cells[start + CELL.to] = to;
      cells[start + CELL.kind] = terms.intern(kind);
      cells[start + CELL.status] = STATUSES.indexOf(status);
      cells[start + CELL.origin] =
        origins.get(origin) ?? origins.set(origin, terms.intern(JSON.stringify(origin))).get(origin)!;
      cells[start + CELL.row] = row;
      cells[start + CELL.detail] = detail ? this.#details.push(detail) - 1 : NONE;
      start += CELLS_PER_LINK;
    }
    this.#batches.set(name, cells);
  }

  retire(terms: Terms, revision: number, links: readonly LinkKey[]): void {
    for (const { from, to, kind, origin } of links) {
      this.#retired.push(from, to, terms.intern(kind), origin.collection ?? NO_COLLECTION, revision);
    }
  }

  store(tables: Tables, revision: number): void {
    tables.sql.insert('retired_links', ['source', 'target', 'kind', 'collection', 'revision'], this.#retired);
    const cells = new Int32Array([...this.#batches.values()].reduce((length, batch) => length + batch.length, 0));
    let start = 0;
    for (const batch of this.#batches.values()) {
      cells.set(batch, start);
      start += batch.length;
    }
    insertRuns(tables, revision, cells, this.#details);
  }
}
