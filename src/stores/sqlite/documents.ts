import type { DocumentType } from '../../model/document.js';
import { compareText } from '../../model/order.js';
import type { Changes, GraphReader } from '../graph-store.js';
import { historiesAt, type VersionRow, valuePerKey } from '../lookups.js';
import { holds, listed } from './schema.js';
import type { Tables } from './terms.js';

export function putDocuments({ sql }: Tables, revision: number, documents: NonNullable<Changes['documents']>): void {
  const retire = `UPDATE documents SET retired = @revision
    WHERE type = @type AND name = @name AND added < @revision AND retired IS NULL`;
  const cells: unknown[] = [];
  for (const { type, name, body } of documents) {
    sql.run(retire, { revision, type: type.label, name });
    if (body !== undefined) cells.push(type.label, name, revision, JSON.stringify(body));
  }
  sql.insert('documents', ['type', 'name', 'added', 'body'], cells);
}

export function documentReads({
  sql,
}: Tables): Pick<GraphReader, 'getDocuments' | 'listDocuments' | 'getDocumentHistories'> {
  const standing = `SELECT json_array(name, json(body)) FROM documents WHERE type = @label AND ${holds('documents')}`;
  return {
    async getDocuments<Body>(at: number, { label }: DocumentType<Body>, names: readonly string[]) {
      const query = `${standing} AND name IN ${listed('names')}`;
      return valuePerKey(names, sql.json<[string, Body]>(query, { at, label, names }));
    },
    async listDocuments<Body>(at: number, { label }: DocumentType<Body>) {
      const rows = sql.json<[string, Body]>(standing, { at, label });
      return rows.sort(([a], [b]) => compareText(a, b)).map(([, body]) => body);
    },
    async getDocumentHistories<Body>(at: number, { label }: DocumentType<Body>, names: readonly string[]) {
      const query = `SELECT json_array(name, json(body), added, retired) FROM documents
        WHERE type = @label AND name IN ${listed('names')}`;
      return historiesAt(at, names, sql.json<VersionRow<string, Body>>(query, { label, names }));
    },
  };
}
