import { randomUUID } from 'node:crypto';
import type { DocumentType } from '../../model/document.js';
import { compareText } from '../../model/order.js';
import type { RecordStore, StoredRecord } from '../graph-store.js';
import type { Scope } from './scope.js';
import type { Parameters } from './server.js';

export function records(scope: Scope): RecordStore {
  const select = async <Body>(condition: string, parameters: Parameters): Promise<StoredRecord<Body>[]> => {
    const states = await scope.list<string>(
      `MATCH (record:Record {catalog: $catalog, type: $label}) USING INDEX record:Record(catalog, type, name)
        WHERE ${condition} RETURN collect(record.state)`,
      parameters,
    );
    return states.map((state): StoredRecord<Body> => JSON.parse(state)).sort((a, b) => compareText(a.name, b.name));
  };
  return {
    async getRecord<Body>({ label }: DocumentType<Body>, name: string) {
      return (await select<Body>('record.name = $name', { label, name }))[0];
    },
    listRecords: ({ label }) => select('record.name IS NOT NULL', { label }),
    async putRecord({ label }, name, body, expectedVersion) {
      const version = body === undefined ? 0 : expectedVersion + 1;
      const state = body === undefined ? null : JSON.stringify({ name, version, body });
      // `turn` takes the lock before the version is read, and `writer` lets a retry see that it has already won.
      const [hasWon] = await scope.run<boolean | null>(
        `MERGE (record:Record {catalog: $catalog, type: $label, name: $name})
          ON CREATE SET record.turn = 0, record.version = 0 SET record.turn = record.turn + 1 WITH record
          FOREACH (_ IN CASE WHEN record.version = $expectedVersion THEN [1] ELSE [] END |
            SET record += {version: $version, state: $state, writer: $writer})
          RETURN record.writer = $writer`,
        { label, name, expectedVersion, version: BigInt(version), state, writer: randomUUID() },
      );
      return hasWon === true;
    },
  };
}
