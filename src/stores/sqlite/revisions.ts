import { valueFor } from '../../model/batches.js';
import type { Head } from '../../model/revision.js';
import type { Changes, GraphStore } from '../graph-store.js';
import { insertAssets, retireAssets } from './assets.js';
import { putDocuments } from './documents.js';
import { putEdges, retireEdges } from './edges.js';
import { insertEntities, insertNames } from './entities.js';
import { DraftLinks } from './link-writes.js';
import { insertPlacements } from './placements.js';
import type { Tables } from './terms.js';
import type { Transactions } from './transactions.js';

const VERSIONED_TABLES = ['assets', 'edges', 'documents'];

export function revisions(
  tables: Tables,
  transactions: Transactions,
): Pick<GraphStore, 'getHead' | 'listRevisions' | 'undoUnpublished' | 'write' | 'publish'> {
  const { sql } = tables;
  const links = new Map<number, DraftLinks>();
  return {
    getHead: async () => headOf(tables),
    async listRevisions({ after = 0, limit }) {
      return sql.json('SELECT body FROM revisions WHERE number > @after ORDER BY number LIMIT @limit', {
        after,
        limit,
      });
    },
    undoUnpublished: (lease) =>
      transactions.under(lease, 'now', () => {
        links.clear();
        undo(tables);
      }),
    write: (lease, revision, changes) =>
      transactions.under(lease, 'later', () =>
        apply(
          tables,
          valueFor(links, revision, () => new DraftLinks()),
          revision,
          changes,
        ),
      ),
    publish: (lease, revision, earlier = []) =>
      transactions.under(lease, 'durably', () => {
        const cells = [...earlier, revision].flatMap((each) => [each.number, each.nodeCount, JSON.stringify(each)]);
        sql.insert('revisions', ['number', 'node_count', 'body'], cells);
        sql.run('DELETE FROM drafts');
        for (const [number, drafted] of links) drafted.store(tables, number);
        links.clear();
      }),
  };
}

function headOf({ sql }: Tables): Head {
  const query = `SELECT json_object('number', number, 'nodeCount', node_count) FROM revisions ORDER BY number DESC LIMIT 1`;
  return sql.json<Head>(query)[0] ?? { number: 0, nodeCount: 0 };
}

function apply(tables: Tables, links: DraftLinks, revision: number, changes: Changes): void {
  tables.sql.insert('drafts', ['revision'], [revision]);
  if (changes.newEntities) {
    insertNames(tables, revision, changes.newEntities);
    insertEntities(tables, revision, changes.newEntities);
  }
  if (changes.newAssets) {
    insertNames(tables, revision, changes.newAssets);
    insertAssets(tables, revision, changes.newAssets);
  }
  if (changes.changedAssets) {
    retireAssets(tables, revision, changes.changedAssets);
    insertAssets(tables, revision, changes.changedAssets);
  }
  if (changes.retiredLinks) links.retire(tables.terms, revision, changes.retiredLinks);
  if (changes.newLinks) links.add(tables.terms, changes.newLinks);
  if (changes.retiredEdges) retireEdges(tables, revision, changes.retiredEdges);
  if (changes.edges) putEdges(tables, revision, changes.edges);
  if (changes.documents) putDocuments(tables, revision, changes.documents);
  if (changes.placements) insertPlacements(tables, revision, changes.placements);
}

/** Scans the tables, which is rare, rather than have every write keep an index by revision. */
function undo(tables: Tables): void {
  const { sql } = tables;
  if (sql.run('DELETE FROM drafts') === 0) return;
  const head = { head: headOf(tables).number };
  sql.run('DELETE FROM placements WHERE set_no IN (SELECT set_no FROM placement_sets WHERE added > @head)', head);
  for (const table of [...VERSIONED_TABLES, 'names', 'entities', 'placement_sets']) {
    sql.run(`DELETE FROM ${table} WHERE added > @head`, head);
  }
  for (const table of VERSIONED_TABLES) sql.run(`UPDATE ${table} SET retired = NULL WHERE retired > @head`, head);
}
