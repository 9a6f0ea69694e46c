import type { DocumentType } from '../../model/document.js';
import { compareText } from '../../model/order.js';
import type { RecordStore, StoredRecord } from '../graph-store.js';
import type { Tables } from './terms.js';
import type { Transactions } from './transactions.js';

const SELECT = `SELECT json_object('name', name, 'version', version, 'body', json(body)) FROM records WHERE type = @label`;

export function records({ sql }: Tables, transactions: Transactions): RecordStore {
  return {
    async getRecord<Body>({ label }: DocumentType<Body>, name: string) {
      return sql.json<StoredRecord<Body>>(`${SELECT} AND name = @name`, { label, name })[0];
    },
    async listRecords<Body>({ label }: DocumentType<Body>) {
      return sql.json<StoredRecord<Body>>(SELECT, { label }).sort((a, b) => compareText(a.name, b.name));
    },
    putRecord: ({ label }, name, body, expectedVersion) =>
      transactions.run('durably', () => {
        const named = 'FROM records WHERE type = @label AND name = @name';
        const record = { label, name, version: expectedVersion + 1, body: JSON.stringify(body) };
        if ((sql.value(`SELECT version ${named}`, record) ?? 0) !== expectedVersion) return false;
        sql.run(
          body === undefined ? `DELETE ${named}` : 'REPLACE INTO records VALUES (@label, @name, @version, @body)',
          record,
        );
        return true;
      }),
  };
}
