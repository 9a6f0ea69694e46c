import type { Asset } from '../../model/asset.js';
import { choicesOf, marksOfAssets } from '../facets.js';
import type { AssetFilter, GraphReader } from '../graph-store.js';
import { givenConditions, historiesAt, onePerKey, type VersionRow } from '../lookups.js';
import { type Scan, saveMarks, scanOf } from './blocks.js';
import { holds, listed } from './schema.js';
import type { Tables } from './terms.js';

const COLUMNS = ['no', 'added', 'collection', 'present', 'sha256', 'content_hash', 'body'];

const CONDITIONS: Record<keyof AssetFilter, string> = {
  collections: `(collection IN ${listed('collectionTerms')} OR (collection IS NULL
    AND EXISTS (SELECT 1 FROM json_each(body, '$.listings') WHERE key IN ${listed('collections')})))`,
  present: 'present = @present',
  type: `body ->> 'type' = @type`,
  label: `EXISTS (SELECT 1 FROM json_each(body, '$.labels') WHERE value = @label)`,
  idContains: `instr(body ->> 'id', @idContains) > 0`,
  sha256s: `sha256 IN ${listed('sha256s')}`,
  contentHashes: `content_hash IN ${listed('contentHashes')}`,
  unscannedBy: `(sha256 IS NOT NULL OR content_hash IS NOT NULL) AND body ->> '$.scan.recipe' IS NOT @unscannedBy`,
};

export function insertAssets(tables: Tables, revision: number, assets: readonly Asset[]): void {
  const cells: unknown[] = [];
  for (const asset of assets) {
    const { no, sha256 = null, contentHash = null } = asset;
    const collection = asset.listings ? null : tables.terms.intern(asset.collection);
    cells.push(no, revision, collection, asset.absent ? 0 : 1, sha256, contentHash, JSON.stringify(asset));
  }
  tables.sql.insert('assets', COLUMNS, cells);
  saveMarks(tables, marksOfAssets(assets));
}

export function retireAssets({ sql }: Tables, revision: number, assets: readonly Asset[]): void {
  sql.run(
    `UPDATE assets SET retired = @revision WHERE no IN ${listed('nos')} AND added < @revision AND retired IS NULL`,
    {
      revision,
      nos: assets.map(({ no }) => no),
    },
  );
}

export function assetReads(
  tables: Tables,
): Pick<GraphReader, 'getAssets' | 'listAssets' | 'countAssets' | 'getAssetHistories'> {
  const { sql } = tables;
  return {
    async getAssets(at, nos) {
      const query = `SELECT body FROM assets WHERE no IN ${listed('nos')} AND ${holds('assets')}`;
      return onePerKey(nos, sql.json<Asset>(query, { at, nos }), ({ no }) => no);
    },
    async listAssets(at, filter, { after = -1, limit }) {
      const { from, where, order, parameters } = matching(tables, filter);
      const query = `SELECT body FROM ${from} WHERE ${where} ORDER BY ${order} LIMIT @limit`;
      return sql.unordered<Asset>(query, { ...parameters, at, after, limit }).sort((a, b) => a.no - b.no);
    },
    async countAssets(at, filter) {
      const { from, where, parameters } = matching(tables, filter);
      return sql.value(`SELECT count(*) FROM ${from} WHERE ${where}`, { ...parameters, at, after: -1 }) as number;
    },
    async getAssetHistories(at, nos) {
      const query = `SELECT json_array(no, json(body), added, retired) FROM assets WHERE no IN ${listed('nos')}`;
      return historiesAt(at, nos, sql.json<VersionRow<number, Asset>>(query, { nos }));
    },
  };
}

function matching(tables: Tables, filter: AssetFilter): Scan {
  const scan = narrowestScan(tables, filter);
  const where = [scan.where, holds('assets'), ...givenConditions(CONDITIONS, filter)].join(' AND ');
  const collectionTerms = filter.collections?.map((name) => tables.terms.find(name));
  const parameters = { ...filter, collectionTerms, ...scan.parameters };
  return { ...scan, where, parameters };
}

function narrowestScan(tables: Tables, filter: AssetFilter): Scan {
  if (filter.sha256s) return scanOf(tables, 'assets INDEXED BY assets_by_sha256', 'no', []);
  if (filter.contentHashes) return scanOf(tables, 'assets INDEXED BY assets_by_content_hash', 'no', []);
  return scanOf(tables, 'assets', 'no', choicesOf(filter));
}
