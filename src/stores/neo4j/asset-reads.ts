import type { Asset, NodeNo } from '../../model/asset.js';
import { choicesOf } from '../facets.js';
import type { AssetFilter, GraphReader } from '../graph-store.js';
import { distinct, historiesAt, onePerKey, type VersionRow } from '../lookups.js';
import { facetLine } from './asset-writes.js';
import { countQuery, markedRanges, pageQuery, type Range } from './blocks.js';
import { parseRecords } from './columns.js';
import { holds, matchNode, offsetOf, type Scope } from './scope.js';
import type { Parameters } from './server.js';

/** A property of the version of asset `n` that holds at `$at`. */
export function propertyAt(name: string): string {
  return `CASE WHEN n.changed <= $at
    THEN head([(n)-[:HAS_VERSION]->(version) WHERE ${holds('version')} | version.${name}]) ELSE n.${name} END`;
}

const KEEP = `AND n:Asset AND n.added <= $at AND ($idContains IS NULL OR n.id CONTAINS $idContains)
  AND (size($choices) = 0 OR all(facets IN [${propertyAt('facets')}] WHERE
    all(choice IN $choices WHERE any(line IN choice WHERE facets CONTAINS line))
    AND ($recipe IS NULL OR NOT facets CONTAINS $recipe)))`;

export function assetReads(
  scope: Scope,
): Pick<GraphReader, 'getAssets' | 'listAssets' | 'countAssets' | 'getAssetHistories'> {
  const rangesOf = (filter: AssetFilter, after: NodeNo): Promise<Range[]> =>
    markedRanges(scope, [...choicesOf(filter), ['is', ['present', 'absent']]], after);
  return {
    async getAssets(at, nos) {
      const records = await scope.list<string>(
        `UNWIND $nos AS no ${matchNode('n', 'no')} WHERE n.added <= $at RETURN collect(${propertyAt('record')})`,
        { at, nos },
      );
      return onePerKey(nos, parseRecords<Asset>(records), ({ no }) => no);
    },
    async listAssets(at, filter, { after = -1, limit }) {
      if (isByHash(filter)) return (await findByHash(scope, at, filter)).filter(({ no }) => no > after).slice(0, limit);
      const parameters = { ...parametersOf(at, filter), ranges: await rangesOf(filter, after), limit: BigInt(limit) };
      return parseRecords(await scope.list(pageQuery(KEEP, propertyAt('record')), parameters));
    },
    async countAssets(at, filter) {
      if (isByHash(filter)) return (await findByHash(scope, at, filter)).length;
      const parameters = { ...parametersOf(at, filter), ranges: await rangesOf(filter, -1) };
      return (await scope.run<number>(countQuery(KEEP), parameters))[0]!;
    },
    async getAssetHistories(at, nos) {
      const rows = await scope.list<VersionRow<NodeNo, string>>(
        `UNWIND $nos AS no ${matchNode('n', 'no')} WHERE n:Asset
          UNWIND [[no, n.record, n.added, n.changed]]
            + [(n)-[:HAS_VERSION]->(v) WHERE v.added <= $at | [no, v.record, v.added, v.retired]] AS row
          WITH row WHERE row[2] <= $at RETURN collect(row)`,
        { at, nos: distinct(nos) },
      );
      return historiesAt(
        at,
        nos,
        rows.map(([no, record, added, retired]) => [no, JSON.parse(record), added, retired]),
      );
    },
  };
}

function parametersOf(at: number, filter: AssetFilter): Parameters {
  return {
    at,
    choices: choicesOf(filter).map(([field, values]) => values.map((value) => facetLine(field, value))),
    idContains: filter.idContains ?? null,
    recipe: filter.unscannedBy === undefined ? null : facetLine('recipe', filter.unscannedBy),
  };
}

function isByHash({ sha256s, contentHashes }: AssetFilter): boolean {
  return sha256s !== undefined || contentHashes !== undefined;
}

/** The index proposes every asset that ever had a hash like one of these. */
async function findByHash(scope: Scope, at: number, filter: AssetFilter): Promise<Asset[]> {
  const key = filter.sha256s ? 'sha256Key' : 'contentKey';
  const records = await scope.list<string>(
    `UNWIND $offsets AS offset CALL {
        WITH offset MATCH (n:Asset {${key}: $base + toInteger(offset)}) USING INDEX n:Asset(${key}) RETURN n
        UNION WITH offset MATCH (v:AssetVersion {${key}: $base + toInteger(offset)}) USING INDEX v:AssetVersion(${key})
        MATCH (n)-[:HAS_VERSION]->(v) RETURN n
      } WITH DISTINCT n WHERE true ${KEEP} RETURN collect(${propertyAt('record')})`,
    { ...parametersOf(at, filter), offsets: distinct((filter.sha256s ?? filter.contentHashes)!.map(offsetOf)) },
  );
  const [sha256s, contentHashes] = [filter.sha256s, filter.contentHashes].map((hashes) => hashes && new Set(hashes));
  return parseRecords<Asset>(records)
    .filter(({ sha256, contentHash }) => (sha256s?.has(sha256!) ?? true) && (contentHashes?.has(contentHash!) ?? true))
    .sort((a, b) => a.no - b.no);
}
