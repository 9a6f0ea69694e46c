import { createHash } from 'node:crypto';
import type { NodeNo } from '../../model/asset.js';
import { valueFor } from '../../model/batches.js';
import { UserError } from '../../model/errors.js';
import { comparePartitions } from '../../model/partition.js';
import { type Placement, SPLIT, type Split } from '../../model/split.js';
import type { Draft } from '../core/draft.js';
import { loadPlacements } from '../core/snapshot.js';
import type { Staged } from './stage.js';

interface Delivered {
  collection: string;
  staged: Staged;
  nos: Int32Array;
  isWhole: boolean;
  /** What the last ingest returned. */
  earlierDigest: string | undefined;
}

/** Keeps the partitions that a collection came with as a split of its name, with a new version whenever they change. */
export async function importPartitions(
  draft: Draft,
  { collection: name, staged, nos, isWhole, earlierDigest }: Delivered,
): Promise<{ partitions: Split['partitions']; digest?: string }> {
  const [earlier] = await draft.base.graph.getDocuments(draft.base.at, SPLIT, [name]);
  const placements: Placement[] = [];
  for (const i of staged.assets.some(({ partition }) => partition !== undefined) ? staged.order : []) {
    const { partition, otherPartitions = [] } = staged.assets[i]!;
    if (partition !== undefined) placements.push({ asset: nos[i]!, partition });
    for (const other of otherPartitions) placements.push({ asset: nos[i]!, partition: other });
  }
  if (!isWhole && earlier?.state === 'IMPORTED') {
    const restated = new Set(placements.map(({ asset }) => asset));
    const standing = await loadPlacements(draft.base, earlier.placementSet);
    for (const placement of standing) if (!restated.has(placement.asset)) placements.push(placement);
  }
  if (placements.length === 0) {
    if (earlier?.state === 'IMPORTED') await draft.putDocuments(SPLIT, [[name, undefined]]);
    return { partitions: [] };
  }
  placements.sort((a, b) => a.asset - b.asset || comparePartitions(a.partition!, b.partition!));
  const { partitions, digest } = summarise(placements);
  if (digest === earlierDigest) return { partitions, digest };
  if (earlier && earlier.state !== 'IMPORTED') {
    throw new UserError(
      'NAME_TAKEN',
      `The dataset's own partitions would become a split named "${name}", and you have made a split of that name.`,
      'Name the collection otherwise with --collection. Nothing was changed.',
    );
  }
  const [history = []] = await draft.base.graph.getDocumentHistories(draft.base.at, SPLIT, [name]);
  const split: Split = {
    name,
    version: (history.at(-1)?.value.version ?? 0) + 1,
    state: 'IMPORTED',
    revision: draft.number,
    placementSet: await draft.addPlacements(name, placements),
    collections: [name],
    partitions,
    excludedAssets: 0,
  };
  await draft.putDocuments(SPLIT, [[name, split]]);
  return { partitions, digest };
}

function summarise(placements: readonly Placement[]): { partitions: Split['partitions']; digest: string } {
  const members = new Map<string, NodeNo[]>();
  for (const { asset, partition } of placements) valueFor(members, partition!, () => []).push(asset);
  const ordered = [...members].sort(([a], [b]) => comparePartitions(a, b));
  const hash = createHash('sha256');
  for (const [name, assets] of ordered)
    hash.update(JSON.stringify([name, assets.length])).update(Int32Array.from(assets));
  return { partitions: ordered.map(([name, assets]) => ({ name, assets: assets.length })), digest: hash.digest('hex') };
}
