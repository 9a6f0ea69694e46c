import { groupBy } from '../../model/batches.js';
import type { DocumentType } from '../../model/document.js';
import { compareText } from '../../model/order.js';
import type { Changes, GraphReader, Overwrites } from '../graph-store.js';
import { distinct, historiesAt, type VersionRow, valuePerKey } from '../lookups.js';
import { flatProperties } from './columns.js';
import { holds, offsetOf, type Scope } from './scope.js';
import type { Run } from './server.js';

/** Matches as `document` every version of the one named in `asked`. */
const MATCH_NAMED = `MATCH (document:Document {nameKey: $base + toInteger(asked.offset)})
  USING INDEX document:Document(nameKey) WHERE document.documentType = $label AND document.name = asked.name`;

function asking(label: string, name: string): { name: string; offset: number } {
  return { name, offset: offsetOf(`${label}:${name}`) };
}

export async function putDocuments(
  run: Run,
  revision: bigint,
  documents: NonNullable<Changes['documents']>,
): Promise<void> {
  for (const [label, typed] of groupBy(documents, ({ type }) => type.label)) {
    if (!/^[A-Z][A-Za-z]*$/.test(label)) throw new Error(`${label} cannot be the label of a document.`);
    const rows = typed.map(({ name, body }) => ({
      ...asking(label, name),
      record: JSON.stringify(body),
      plain: flatProperties(body),
      setOffset: offsetOf((body as { placementSet?: string } | undefined)?.placementSet ?? ''),
    }));
    const parameters = { rows, label, revision, typeOffset: offsetOf(label) };
    await run(
      `UNWIND $rows AS asked ${MATCH_NAMED} AND document.added < $revision AND document.retired IS NULL
        SET document.retired = $revision`,
      parameters,
    );
    await run(
      `UNWIND $rows AS asked WITH asked
        WHERE asked.record IS NOT NULL AND NOT EXISTS { ${MATCH_NAMED} AND document.added = $revision }
        CREATE (created:Document:${label}) SET created = asked.plain
        SET created += {catalog: $catalog, documentType: $label, name: asked.name, record: asked.record,
          added: $revision, retired: null,
          nameKey: $base + toInteger(asked.offset), typeKey: $base + toInteger($typeOffset)}
        WITH created, asked
        MATCH (partition:Partition {setKey: $base + toInteger(asked.setOffset)}) USING INDEX partition:Partition(setKey)
        WHERE partition.placementSet = asked.plain.placementSet
        CREATE (created)-[:HAS_PARTITION]->(partition)`,
      parameters,
    );
  }
}

/** Replaces versions in place, with all their plain properties. */
export async function overwriteDocuments(run: Run, documents: Overwrites['documents']): Promise<void> {
  for (const [label, typed] of groupBy(documents, ({ type }) => type.label)) {
    const rows = typed.map(({ name, added, value }) => ({
      ...asking(label, name),
      added,
      record: JSON.stringify(value),
      plain: flatProperties(value),
    }));
    await run(
      `UNWIND $rows AS asked ${MATCH_NAMED} AND document.added = asked.added
        WITH document, asked, document {.catalog, .documentType, .name, .added, .retired, .nameKey, .typeKey} AS kept
        SET document = asked.plain SET document += kept SET document.record = asked.record`,
      { rows, label },
    );
  }
}

export function documentReads(
  scope: Scope,
): Pick<GraphReader, 'getDocuments' | 'listDocuments' | 'getDocumentHistories'> {
  const versions = async <Body>(
    match: string,
    at: number,
    label: string,
    names: readonly string[] = [],
  ): Promise<VersionRow<string, Body>[]> => {
    const rows = await scope.list<VersionRow<string, string>>(
      `${match} RETURN collect([document.name, document.record, document.added, document.retired])`,
      { at, label, typeOffset: offsetOf(label), rows: distinct(names).map((name) => asking(label, name)) },
    );
    return rows.map(([name, record, added, retired]) => [name, JSON.parse(record), added, retired]);
  };
  const named = `UNWIND $rows AS asked ${MATCH_NAMED}`;
  return {
    async getDocuments<Body>(at: number, { label }: DocumentType<Body>, names: readonly string[]) {
      const rows = await versions<Body>(`${named} AND ${holds('document')}`, at, label, names);
      return valuePerKey(
        names,
        rows.map(([name, body]) => [name, body]),
      );
    },
    async listDocuments<Body>(at: number, { label }: DocumentType<Body>) {
      const match = `MATCH (document:Document {typeKey: $base + toInteger($typeOffset)})
        USING INDEX document:Document(typeKey) WHERE document.documentType = $label AND ${holds('document')}`;
      return (await versions<Body>(match, at, label)).sort(([a], [b]) => compareText(a, b)).map(([, body]) => body);
    },
    async getDocumentHistories<Body>(at: number, { label }: DocumentType<Body>, names: readonly string[]) {
      return historiesAt(at, names, await versions<Body>(`${named} AND document.added <= $at`, at, label, names));
    },
  };
}
