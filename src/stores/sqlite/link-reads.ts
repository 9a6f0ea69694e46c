import type { NodeNo } from '../../model/asset.js';
import { valueFor } from '../../model/batches.js';
import type { Versioned } from '../../model/document.js';
import { STATUSES } from '../../model/edge.js';
import type { Link, LinkDetail } from '../../model/link.js';
import type { GraphStore } from '../graph-store.js';
import { LinkColumnsBuilder } from '../link-columns.js';
import { versionAt } from '../lookups.js';
import { CELL, CELLS_PER_LINK, NONE, nodesWithRunsFor, type Run, type RunQuery, runsOf } from './link-runs.js';
import { type RetirementOf, readRetirements } from './retired-links.js';
import type { Tables } from './terms.js';

const REJECTED = STATUSES.indexOf('REJECTED');

/** Is given a link as its run and the index of its first cell. */
type Visit = (run: Run, start: number) => void;

export function linkReads(
  tables: Tables,
): Pick<GraphStore, 'getLinks' | 'listLinkedTo' | 'findCrowded' | 'getLinkColumns' | 'getLinkVersions'> {
  const { terms } = tables;
  return {
    async getLinks(at, { nodes, direction, kinds, detailed }) {
      const asked = new Set(nodes);
      const kindTerms = kinds?.map((kind) => terms.find(kind));
      const links: Link[] = [];
      const linkAt = unpacking(tables);
      const collect: Visit = (run, start) => {
        if (detailed && run.cells[start + CELL.detail] === NONE) return;
        if (!kindTerms || kindTerms.includes(run.cells[start + CELL.kind]!)) links.push(linkAt(run, start));
      };
      const query = { at, nodes: asked, kinds: kindTerms };
      if (direction !== 'in') visitStanding(tables, { ...query, side: CELL.from }, collect);
      if (direction !== 'out') {
        visitStanding(tables, { ...query, side: CELL.to }, (run, start) => {
          if (direction === 'in' || !asked.has(run.cells[start + CELL.from]!)) collect(run, start);
        });
      }
      return links;
    },
    async listLinkedTo(at, nodes, { after = -1, limit }) {
      const sources = new Map(nodes.map((no): [NodeNo, NodeNo[]] => [no, []]));
      visitStanding(tables, { at, side: CELL.to, nodes: new Set(nodes) }, ({ cells }, start) => {
        const from = cells[start + CELL.from]!;
        if (from > after && cells[start + CELL.status] !== REJECTED) sources.get(cells[start + CELL.to]!)!.push(from);
      });
      return nodes.map((no) => {
        const sorted = Int32Array.from(sources.get(no)!).sort();
        return [...sorted.filter((from, index) => from !== sorted[index - 1]).subarray(0, limit)];
      });
    },
    async findCrowded(at, nodes, most) {
      return nodesWithRunsFor(tables, at, nodes, most).filter((no) => {
        let count = 0;
        for (const { cells } of runsOf(tables, { at, side: CELL.to, nodes: new Set([no]) })) {
          for (let cell: number = CELL.to; cell < cells.length; cell += CELLS_PER_LINK) if (cells[cell] === no) count++;
          if (count > most) return true;
        }
        return false;
      });
    },
    async getLinkColumns(at) {
      const columns = new LinkColumnsBuilder();
      visitStanding(tables, { at, side: CELL.from }, ({ cells }, start) =>
        columns.add(
          cells[start + CELL.from]!,
          cells[start + CELL.to]!,
          cells[start + CELL.kind]!,
          cells[start + CELL.status]!,
        ),
      );
      return columns.build((term) => terms.text(term));
    },
    async getLinkVersions(at, from) {
      const versions: Versioned<Link>[] = [];
      const linkAt = unpacking(tables);
      visitVersions(tables, { at, side: CELL.from, nodes: new Set(from) }, (run, start, retired) =>
        versions.push(versionAt(at, linkAt(run, start), run.added, retired)),
      );
      return versions;
    },
  };
}

/** Makes links of their cells, and parses each run's details once. */
function unpacking({ terms }: Tables): (run: Run, start: number) => Link {
  const details = new Map<Run, LinkDetail[]>();
  return (run, start) => {
    const cell = (index: number): number => run.cells[start + index]!;
    const link: Link = {
      from: cell(CELL.from),
      to: cell(CELL.to),
      kind: terms.text(cell(CELL.kind)),
      origin: terms.json(cell(CELL.origin)),
      status: STATUSES[cell(CELL.status)]!,
    };
    if (cell(CELL.row) !== NONE) link.row = cell(CELL.row);
    if (cell(CELL.detail) !== NONE)
      link.detail = valueFor(details, run, () => JSON.parse(run.details!))[cell(CELL.detail)];
    return link;
  };
}

/** Visits the query's links that still hold. */
function visitStanding(tables: Tables, query: RunQuery, visit: Visit): void {
  visitVersions(tables, query, (run, start, retired) => {
    if (retired === undefined) visit(run, start);
  });
}

/** As `visitStanding`, and also those that were retired by `at`, with the revision that did it. */
function visitVersions(
  tables: Tables,
  query: RunQuery,
  visit: (run: Run, start: number, retired?: number) => void,
): void {
  const { side, nodes } = query;
  let retirementOf: RetirementOf | undefined;
  for (const run of runsOf(tables, query)) {
    for (let start = 0; start < run.cells.length; start += CELLS_PER_LINK) {
      if (nodes && !nodes.has(run.cells[start + side]!)) continue;
      retirementOf ??= readRetirements(tables, query);
      visit(run, start, retirementOf(run, start));
    }
  }
}
