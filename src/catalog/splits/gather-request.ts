import type { NodeNo } from '../../model/asset.js';
import { COLLECTION } from '../../model/collection.js';
import { commandLine } from '../../model/command-line.js';
import { UserError } from '../../model/errors.js';
import { sortedDistinct } from '../../model/order.js';
import { listOf } from '../../model/phrases.js';
import type { Snapshot } from '../../model/snapshot.js';
import { type Placement, type Split, splitId } from '../../model/split.js';
import type { SplitSettings } from '../../model/split-settings.js';
import type { SplitRequest } from '../../splitting/request.js';
import { blocksClaim } from '../../splitting/strategies/blocks.js';
import { loadPlacements } from '../core/snapshot.js';
import type { View } from '../core/view.js';
import { resolveClaim } from '../grouping/claims.js';
import { checkTerms } from './check-terms.js';
import { findDoubts } from './doubts.js';
import { invalidSplit } from './invalid-split.js';
import { resolveLists } from './named-nodes.js';
import { findSplit, resolveSplit, splitVersionsAt } from './read-splits.js';
import { settingsOf } from './settings.js';
import type { SplitOptions } from './split-options.js';

/** A request as far as it can be checked without reading the assets. */
export interface Outline extends Pick<SplitRequest, 'claim' | 'collections' | 'settings'> {
  parent?: Split;
  source?: Split;
}

/** Checks the options against the catalog's collections, claims and splits. It is quick, so it comes before the scan. */
export async function outlineSplit(view: View, options: SplitOptions): Promise<Outline> {
  const parent = options.extend === undefined ? undefined : await resolveParent(view, options.extend);
  const settings = settingsOf(options, parent);
  let source = options.from === undefined ? undefined : await resolveSplit(view, options.from);
  const collections = await chooseCollections(view, options, parent ?? source);
  if (settings.strategy === 'repair' || options.fixed?.length) {
    source ??= collections.length === 1 ? await findSplit(view, collections[0]!) : undefined;
    checkSource(source, settings);
  }
  const inherited = options.claim === undefined ? (parent ?? source)?.claim : undefined;
  const base = inherited ?? (await resolveClaim(view, options.claim));
  const isDerived = inherited && (parent ?? source)?.weakerClaim !== undefined;
  const claim = settings.strategy === 'blocks' && !isDerived ? blocksClaim(base) : base;
  if (isDerived && settings.strategy !== 'blocks') {
    throw invalidSplit(`The claim ${claim.name} holds only for blocks.`, 'Name a claim with --claim.');
  }
  return { claim, collections, settings, parent, source };
}

/** Completes the request with the nodes and placements that it names. */
export async function gatherRequest(
  view: View,
  snapshot: Snapshot,
  { parent, source, ...outline }: Outline,
  options: SplitOptions,
): Promise<SplitRequest> {
  checkTerms(snapshot, outline.collections, options);
  const request: SplitRequest = {
    ...outline,
    ...(await resolveLists(view, snapshot, options)),
    bridges: (parent ?? source)?.bridges,
    doubts: await findDoubts(view, snapshot, outline),
  };
  if (source) request.source = await loadPlacements(view, source.placementSet);
  if (parent) {
    request.earlier = {
      placements: await lastPlacements(view, parent),
      cohort: `test_v${parent.version + 1}`,
      domains: parent.partitions.flatMap(({ domain }) => domain ?? []),
    };
  }
  if (outline.settings.strategy === 'blocks') {
    const nodes = snapshot.entities.flatMap((entity) => (entity?.kind === 'recording' ? entity.no : []));
    request.recordingLinks = await view.graph.getLinks(view.at, { nodes, direction: 'in', kinds: ['recording'] });
  }
  return request;
}

/** A bare name means its latest version that cannot change, so that a draft of the next one can be made again. */
async function resolveParent(view: View, name: string): Promise<Split> {
  const named = await resolveSplit(view, name);
  const parent = named.state === 'DRAFT' ? (await splitVersionsAt(view, name)).findLast(({ frozen }) => frozen) : named;
  if (parent) return parent;
  throw new UserError(
    'NOT_FROZEN',
    `${splitId(named)} is a draft, and only what cannot change can be extended.`,
    `Run \`${commandLine(['freeze', named.name])}\` first, or make the draft again.`,
  );
}

async function chooseCollections(
  view: View,
  { collections = [], all }: SplitOptions,
  earlier?: Split,
): Promise<string[]> {
  const known = (await view.graph.listDocuments(view.at, COLLECTION)).map(({ name }) => name);
  const unknown = collections.find((name) => !known.includes(name));
  if (unknown !== undefined || known.length === 0) {
    throw new UserError(
      'UNKNOWN_COLLECTION',
      unknown === undefined ? 'The catalog has no collection to split.' : `There is no collection named "${unknown}".`,
      known.length > 0 ? `The collections are ${listOf(known, 20)}.` : 'Run `unseen ingest PATH` first.',
    );
  }
  if (all || known.length === 1) return known;
  const chosen = sortedDistinct([...(earlier?.collections ?? []), ...collections]);
  if (chosen.length > 0) return chosen;
  throw new UserError(
    'COLLECTION_NEEDED',
    `The catalog has several collections: ${listOf(known, 20)}.`,
    'Name those to split with --collection, or give --all.',
  );
}

function checkSource(source: Split | undefined, { fixed = [] }: SplitSettings): void {
  if (!source) throw invalidSplit('There is no split to start from.', 'Name one with --from.');
  const names = source.partitions.map(({ name }) => name);
  const unknown = fixed.find((name) => !names.includes(name));
  if (unknown) throw invalidSplit(`${splitId(source)} has no partition ${unknown}.`, `It has ${listOf(names, 20)}.`);
}

/** Each asset's placements in the latest version that has it, so that one which was missing for a version is not new. */
async function lastPlacements(view: View, latest: Split): Promise<Placement[]> {
  const placements: Placement[] = [];
  const seen = new Set<NodeNo>();
  for (let split: Split | undefined = latest; split; ) {
    const unseen = (await loadPlacements(view, split.placementSet)).filter(({ asset }) => !seen.has(asset));
    for (const placement of unseen) placements.push(placement);
    split = split.extends && (await findSplit(view, splitId(split.extends)));
    if (split) for (const { asset } of unseen) seen.add(asset);
  }
  return placements;
}
