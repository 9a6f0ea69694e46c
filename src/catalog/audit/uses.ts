import { UserError } from '../../model/errors.js';
import { checkName } from '../../model/name.js';
import { listOf } from '../../model/phrases.js';
import { type Split, splitId } from '../../model/split.js';
import { USE, USE_ACTIONS, type Use, type UseAction } from '../../model/use.js';
import type { Catalog } from '../core/catalog.js';
import { writeRevision } from '../core/draft.js';
import { type ReadAt, type View, viewOf } from '../core/view.js';
import { resolveSplit } from '../splits/read-splits.js';
import { partitionOf } from './partition-of.js';

export interface UseRequest {
  action: UseAction;
  /** What was fitted or measured: "scaler", "resnet-50". */
  what: string;
  partitions?: readonly string[];
  /** IDs of any assets in the catalog, besides those of the partitions. */
  assets?: readonly string[];
  /** Ties the uses of one experiment together. */
  run?: string;
  seed?: string | number;
}

/** A use as it is on record. */
export type RecordedUse = Omit<Use, 'assets'> & { assetCount: number };

/** Records that training code fitted something on, or scored, selected or probed with, a part of a split. */
export function recordUse(catalog: Catalog, splitName: string, request: UseRequest): Promise<RecordedUse> {
  const { action, what, run, seed } = request;
  return writeRevision(catalog, { action: `use ${splitName}` }, async (draft) => {
    if (!USE_ACTIONS.includes(action)) {
      throw invalidUse(`"${action}" is no kind of use.`, `Choose from ${listOf(USE_ACTIONS)}.`);
    }
    checkName('thing used', what);
    if (run !== undefined) checkName('run', run);
    if (seed !== undefined) checkName('seed', String(seed));
    const split = await resolveSplit(draft.base, splitName);
    const use: Use = {
      revision: draft.number,
      at: new Date().toISOString(),
      split: split.name,
      splitVersion: split.version,
      action,
      what,
      partitions: [...new Set(request.partitions?.map((name) => partitionOf(split, name)))],
      assets: await assetNosOf(draft.base, request.assets ?? []),
      ...(run !== undefined && { run }),
      ...(seed !== undefined && { seed: String(seed) }),
    };
    if (use.partitions.length + use.assets.length === 0) {
      throw invalidUse('The use names no data.', 'Give its partitions, its assets or both.');
    }
    await draft.putDocuments(USE, [[String(use.revision), use]]);
    return recorded(use);
  });
}

/** The uses that an audit of the split takes into account, oldest first. */
export async function listUses(catalog: Catalog, splitName: string, { revision }: ReadAt = {}): Promise<RecordedUse[]> {
  const view = await viewOf(catalog, revision);
  return (await usesBearingOn(view, await resolveSplit(view, splitName))).map(recorded);
}

/** The uses of this version and of those whose test set lives on in it: what it extends, or was imported as before. */
export async function usesBearingOn(view: View, split: Split): Promise<Use[]> {
  const uses = await view.graph.listDocuments(view.at, USE);
  if (uses.length === 0) return [];
  const lineage = [split];
  for (let base = split.extends; base; base = lineage.at(-1)!.extends) {
    lineage.push(await resolveSplit(view, splitId(base)));
  }
  const isOf = (use: Use, { name, version, state }: Split): boolean =>
    use.split === name && (state === 'IMPORTED' ? use.splitVersion <= version : use.splitVersion === version);
  return uses.filter((use) => lineage.some((each) => isOf(use, each))).sort((a, b) => a.revision - b.revision);
}

async function assetNosOf({ graph, at }: View, ids: readonly string[]): Promise<number[]> {
  const nos = ids.length === 0 ? [] : await graph.findNodes(at, 'asset', ids);
  const unknown = ids.filter((_, i) => nos[i] === undefined);
  if (unknown.length > 0) {
    throw new UserError(
      'UNKNOWN_ASSET',
      `The catalog has no asset ${listOf(unknown.map((id) => `"${id}"`))}.`,
      'Give asset IDs, and ingest outside assets first. Nothing was recorded.',
    );
  }
  return [...new Set(nos as number[])].sort((a, b) => a - b);
}

function recorded({ assets, ...use }: Use): RecordedUse {
  return { ...use, assetCount: assets.length };
}

function invalidUse(message: string, remedy: string): UserError {
  return new UserError('INVALID_USE', message, remedy);
}
