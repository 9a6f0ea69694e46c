import type { SimilarityEdge } from '../../model/edge.js';
import type { HistoryReader } from '../graph-store.js';
import { type VersionRow, versionAt } from '../lookups.js';
import { listed } from './schema.js';
import type { Tables } from './terms.js';

export function historyReads({ sql }: Tables): Omit<HistoryReader, 'getLinkVersions'> {
  return {
    async getEdgeVersions(at, assets) {
      const query = `SELECT json_array(id, json(body), added, retired) FROM edges
        WHERE a IN ${listed('assets')} AND added <= @at`;
      const rows = sql.json<VersionRow<string, SimilarityEdge>>(query, { at, assets });
      return rows.map(([, ...version]) => versionAt(at, ...version));
    },
    async listDocumentVersions(at) {
      const query = `SELECT json_array(json_array(type, name), json(body), added, retired) FROM documents
        WHERE added <= @at`;
      const rows = sql.json<VersionRow<[label: string, name: string], unknown>>(query, { at });
      return rows.map(([[label, name], ...version]) => ({ type: { label }, name, ...versionAt(at, ...version) }));
    },
    async listPlacementSets(at) {
      const query = `SELECT json_object('set', name, 'split', split, 'added', added) FROM placement_sets
        WHERE added <= @at`;
      return sql.json(query, { at });
    },
  };
}
