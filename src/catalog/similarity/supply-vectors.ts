import { basename, extname } from 'node:path';
import { BadRows } from '../../formats/bad-rows.js';
import type { Asset } from '../../model/asset.js';
import { UserError } from '../../model/errors.js';
import { formatCount, listOf } from '../../model/phrases.js';
import type { Catalog } from '../core/catalog.js';
import { findAssets } from '../core/nodes.js';
import { checkEach } from '../core/refusals.js';
import { viewOf } from '../core/view.js';
import { assetsMeantBy } from './assets-meant.js';
import type { EmbeddingResult } from './embed.js';
import { checkMinScore, type RelateOptions, relate } from './relate.js';
import { embeddedOf, withSpaceVectors } from './space-vectors.js';
import { ensureSpace } from './spaces.js';

const MOST_DIMENSIONS = 16_384;
const DEFAULT_VERSION = '1';

export interface SuppliedVector {
  /** An asset's ID. */
  id: string;
  vector: ArrayLike<number>;
}

export interface PutVectorsOptions extends RelateOptions {
  /** `name` or `name@version`. Vectors of another model, or another version of it, belong in another space. */
  space: string;
}

export interface ImportVectorsOptions extends RelateOptions {
  /** `name` or `name@version`; by default the file's name. */
  space?: string;
  /** For a `.npy` file: the list of its rows' IDs. By default `NAME.ids.txt`, `NAME.txt`, `NAME.csv` or `ids.txt` beside it. */
  ids?: string;
}

/** Adds or replaces a batch of a user's own vectors, all or none, and gives related assets pending `RELATED` edges. */
export async function putVectors(
  catalog: Catalog,
  supplied: readonly SuppliedVector[],
  options: PutVectorsOptions,
): Promise<EmbeddingResult> {
  checkMinScore(options);
  const assets = await findAssets(
    await viewOf(catalog),
    supplied.map(({ id }) => id),
  );
  const accepted = new Map<Asset['id'], Accepted>();
  await checkEach(supplied, ({ id, vector }, i) => {
    const asset = assets[i];
    if (!asset) throw new UserError('UNKNOWN_ASSET', `The catalog has no asset "${id}".`, 'Ingest it first.');
    accept(accepted, asset, vector);
  });
  return { ...(await store(catalog, [...accepted.values()], options)), skipped: [] };
}

/**
 * The same from a Parquet or `.npy` file. A row names its asset by ID, checksum, path or file name. Rows that name
 * none are listed as skipped; one that could mean several is refused.
 */
export async function importVectors(
  catalog: Catalog,
  file: string,
  options: ImportVectorsOptions = {},
): Promise<EmbeddingResult> {
  checkMinScore(options);
  const rows = await (await import('../../formats/vector-file.js')).readVectorFile(file, options.ids);
  const meant = await assetsMeantBy(
    await viewOf(catalog),
    rows.map(({ name }) => name),
  );
  const bad = new BadRows(file, 'INVALID_VECTOR');
  const accepted = new Map<Asset['id'], Accepted>();
  const skipped: EmbeddingResult['skipped'] = [];
  for (const [i, { name, vector }] of rows.entries()) {
    const assets = meant[i]!;
    if (assets.length === 0) skipped.push({ id: name, reason: 'the catalog has no such asset' });
    if (new Set(assets.map(({ sha256, id }) => sha256 ?? id)).size > 1) {
      bad.add(
        `row ${i + 1}`,
        `"${name}" could be ${listOf(
          assets.map(({ id }) => id),
          3,
        )}`,
        'Name assets by their IDs.',
      );
      continue;
    }
    try {
      for (const asset of assets) accept(accepted, asset, vector);
    } catch (error) {
      if (!(error instanceof UserError)) throw error;
      bad.add(`row ${i + 1}`, error.message, error.remedy);
    }
  }
  bad.throwIfAny();
  if (accepted.size === 0 && skipped.length > 0) {
    throw new UserError(
      'UNKNOWN_ASSET',
      `No row of ${file} names an asset of the catalog. They start with "${skipped[0]!.id}".`,
      'Name each by its ID (its id field, else collection/relative/path), its path or its file name.',
    );
  }
  const space = options.space ?? basename(file, extname(file));
  return { ...(await store(catalog, [...accepted.values()], { ...options, space })), skipped };
}

interface Accepted {
  asset: Asset;
  vector: Float32Array;
}

function accept(accepted: Map<Asset['id'], Accepted>, asset: Asset, numbers: ArrayLike<unknown>): void {
  const refuse = (problem: string, remedy: string): never => {
    throw new UserError('INVALID_VECTOR', `The vector of ${asset.id} ${problem}.`, remedy);
  };
  const expected = accepted.values().next().value?.vector.length ?? numbers.length;
  if (numbers.length < 2 || numbers.length > MOST_DIMENSIONS) {
    refuse(`has a length of ${numbers.length}`, `Give from 2 to ${formatCount(MOST_DIMENSIONS)} numbers.`);
  }
  if (numbers.length !== expected)
    refuse(`has ${numbers.length} numbers, not ${expected}`, 'Give vectors of one length.');
  const vector = numbers instanceof Float32Array ? numbers : Float32Array.from(numbers as ArrayLike<number>);
  if (!vector.every(Number.isFinite))
    refuse('holds NaN or infinity', 'Leave out the assets that your model failed on.');
  if (!vector.some(Boolean)) refuse('is all zeros', 'Leave out the assets that your model failed on.');
  if (accepted.get(asset.id)?.vector.some((value, i) => value !== vector[i])) {
    refuse('is given twice, with different numbers', 'Give each asset one vector.');
  }
  accepted.set(asset.id, { asset, vector });
}

async function store(
  catalog: Catalog,
  accepted: readonly Accepted[],
  options: PutVectorsOptions,
): Promise<Omit<EmbeddingResult, 'skipped'>> {
  const dimensions = accepted[0]?.vector.length;
  if (!dimensions) throw new UserError('INVALID_VECTOR', 'No vectors were given.', 'Give at least one.');
  const [, name = options.space, version = DEFAULT_VERSION] = /^(.+)@([^@]+)$/.exec(options.space) ?? [];
  const space = await ensureSpace(catalog, { name, version, dimensions, source: 'SUPPLIED' });
  return withSpaceVectors(catalog, space, async (vectors) => {
    await vectors.put(accepted.map(({ asset, vector }) => ({ ...embeddedOf(asset), vector })));
    return { embedded: accepted.length, ...(await relate(catalog, vectors, options)) };
  });
}
