import type { HistoryReader } from '../graph-store.js';
import { distinct, type VersionRow, versionAt } from '../lookups.js';
import { inCatalog, matchNode, type Scope } from './scope.js';

export function historyReads(scope: Scope): Omit<HistoryReader, 'getLinkVersions'> {
  return {
    async getEdgeVersions(at, assets) {
      const rows = await scope.list<VersionRow<string, string>>(
        `UNWIND $assets AS no ${matchNode('n', 'no')} WITH n MATCH (n)-[x:SIMILAR_TO]->() WHERE x.added <= $at
          RETURN collect([x.id, x.record, x.added, x.retired])`,
        { at, assets: distinct(assets) },
      );
      return rows.map(([, record, added, retired]) => versionAt(at, JSON.parse(record), added, retired));
    },
    async listDocumentVersions(at) {
      const rows = await scope.run<VersionRow<[label: string, name: string], string>>(
        `${inCatalog('Document', 'nameKey')} AND x.added <= $at
          RETURN [[x.documentType, x.name], x.record, x.added, x.retired]`,
        { at },
      );
      return rows.map(([[label, name], record, added, retired]) => ({
        type: { label },
        name,
        ...versionAt(at, JSON.parse(record), added, retired),
      }));
    },
    listPlacementSets: (at) =>
      scope.run(
        `${inCatalog('Partition', 'setKey')} AND x.added <= $at
          RETURN DISTINCT {set: x.placementSet, split: x.split, added: x.added}`,
        { at },
      ),
  };
}
