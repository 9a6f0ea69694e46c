import type { NodeNo } from '../../model/asset.js';
import { groupId } from '../../model/group.js';
import type { LinkDetail } from '../../model/link.js';
import { facetText, marksOfAssets } from '../facets.js';
import type { GraphStore, Overwrites } from '../graph-store.js';
import { saveMarks } from './blocks.js';
import { whenFree } from './errors.js';
import { CELL, CELLS_PER_LINK, NONE, runAt } from './link-runs.js';
import { listed } from './schema.js';
import { scrub } from './scrub.js';
import type { Tables } from './terms.js';
import type { Transactions } from './transactions.js';

export function overwriting(tables: Tables, transactions: Transactions): Pick<GraphStore, 'overwrite'> {
  const { database } = tables.sql;
  return {
    async overwrite(lease, overwrites) {
      await transactions.under(lease, 'durably', () => apply(tables, overwrites));
      await whenFree(database.name, () => {
        transactions.commit();
        scrub(database);
      });
    },
  };
}

function apply(tables: Tables, { assets, entities, documents }: Overwrites): void {
  const { sql, terms } = tables;
  const nos = [...new Set(assets.map(({ value }) => value.no))];
  const labels = sql.column<string>(
    `SELECT DISTINCT label.value FROM assets, json_each(body, '$.labels') AS label WHERE no IN ${listed('nos')}`,
    { nos },
  );
  const rename = 'UPDATE names SET key = @key WHERE kind = @kind AND key = ';
  for (const { value: asset, added } of assets) {
    const { no, id, sha256 = null, contentHash = null } = asset;
    const version = { no, added, sha256, contentHash, key: id, kind: terms.find('asset'), body: JSON.stringify(asset) };
    const named = 'no = @no AND added = @added';
    sql.run(`${rename} (SELECT body ->> 'id' FROM assets WHERE ${named})`, version);
    sql.run(`UPDATE assets SET sha256 = @sha256, content_hash = @contentHash, body = @body WHERE ${named}`, version);
    sql.run('UPDATE groups SET id = @id WHERE cache IN (SELECT cache FROM caches) AND root = @no', {
      no,
      id: groupId(id),
    });
  }
  saveMarks(tables, marksOfAssets(assets.map(({ value }) => value)));
  for (const { no, kind, key } of entities) {
    sql.run(`${rename} (SELECT key FROM entities WHERE no = @no)`, { no, key, kind: terms.find(kind) });
    sql.run('UPDATE entities SET key = @key WHERE no = @no', { no, key });
  }
  for (const { type, name, added, value } of documents) {
    const version = { type: type.label, name, added, body: JSON.stringify(value) };
    sql.run('UPDATE documents SET body = @body WHERE type = @type AND name = @name AND added = @added', version);
  }
  dropReasons(tables, new Set([...nos, ...entities.map(({ no }) => no)]));
  dropUnusedLabels(tables, labels);
}

function dropReasons({ sql }: Tables, nodes: ReadonlySet<NodeNo>): void {
  for (const id of sql.column<number>(`SELECT rowid FROM link_runs WHERE instr(details, '"reason"')`)) {
    const { cells, details: text } = runAt(sql, id);
    const details: LinkDetail[] = JSON.parse(text!);
    let isChanged = false;
    for (let start = 0; start < cells.length; start += CELLS_PER_LINK) {
      const detail = details[cells[start + CELL.detail]!];
      if (!detail || !(nodes.has(cells[start + CELL.from]!) || nodes.has(cells[start + CELL.to]!))) continue;
      delete detail.reason;
      if (Object.keys(detail).length === 0) cells[start + CELL.detail] = NONE;
      isChanged = true;
    }
    if (!isChanged) continue;
    const run = { id, cells: new Uint8Array(cells.buffer), details: JSON.stringify(details) };
    sql.run('UPDATE link_runs SET cells = @cells, details = @details WHERE rowid = @id', run);
  }
}

/** A label may be a person's name, and the coarse index spells it out. Its number stays taken. */
function dropUnusedLabels({ sql, terms }: Tables, labels: readonly string[]): void {
  if (labels.length === 0) return;
  const inUse = sql.column<string>(
    `SELECT DISTINCT label.value FROM assets, json_each(body, '$.labels') AS label WHERE label.value IN ${listed('labels')}`,
    { labels },
  );
  const texts = labels.filter((label) => !inUse.includes(label)).map((label) => facetText('label', label));
  sql.run(`UPDATE terms SET text = 'erased ' || term WHERE text IN ${listed('texts')}`, { texts });
  terms.forget();
}
