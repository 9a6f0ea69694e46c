import { linkStarts } from '../../grouping/links.js';
import type { NodeNo } from '../../model/asset.js';
import { STATUSES } from '../../model/edge.js';
import { type GraphNode, nodeId } from '../../model/entity.js';
import type { Link } from '../../model/link.js';
import { sortedDistinct } from '../../model/order.js';
import type { Snapshot } from '../../model/snapshot.js';
import { quote } from './json-text.js';

const [PENDING, REJECTED] = [STATUSES.indexOf('PENDING'), STATUSES.indexOf('REJECTED')];

/**
 * Prepares to write an asset's links as the JSON of `ManifestLink`s, with commas between. Lineage that starts at no
 * line's asset follows on the first line that reaches it, which keeps the manifest linear in the graph.
 */
export function lineageWriter(
  snapshot: Snapshot,
  hasLine: Uint8Array,
  detailed: readonly Link[],
): (asset: NodeNo) => string {
  const { nodeCount, assets, entities, links } = snapshot;
  const isTold = hasLine.slice();
  const firstLink = linkStarts(snapshot);
  const texts = linkTexts(snapshot, firstLink, detailed);

  // Each link's target lies somewhere else in memory, so what is needed of them is fetched in passes of its own.
  const leadsOn = new Uint8Array(nodeCount).map((_, no) => Number(!hasLine[no] && firstLink[no] !== firstLink[no + 1]));
  const isOnward = new Uint8Array(texts.length).map((_, i) => leadsOn[links.to[i]!]!);

  /** Sorted, and each once: two collections may declare one relation. Adds what they reach first to `reached`. */
  const linksFrom = (node: NodeNo, reached: NodeNo[]): string[] => {
    const own: string[] = [];
    for (let i = firstLink[node]!; i < firstLink[node + 1]!; i++) {
      if (links.status[i] === REJECTED) continue;
      own.push(texts[i]!);
      if (!isOnward[i] || isTold[links.to[i]!]) continue;
      reached.push(links.to[i]!);
      isTold[links.to[i]!] = 1;
    }
    return isAscending(own) ? own : sortedDistinct(own);
  };

  return (asset) => {
    const reached: NodeNo[] = [];
    let own = '';
    for (const text of linksFrom(asset, reached)) own = own ? `${own},${text}` : text;
    const further: string[] = [];
    for (const node of reached) {
      const opening = `{"from":${quote(nodeId(assets[node] ?? entities[node]!))},`;
      for (const text of linksFrom(node, reached)) further.push(opening + text.slice(1));
    }
    return further.length === 0 ? own : `${own},${further.sort().join()}`;
  };
}

/** Each link as its own asset's line gives it. */
function linkTexts({ assets, entities, links }: Snapshot, firstLink: Int32Array, detailed: readonly Link[]): string[] {
  const textOf = (kind: string, to: GraphNode, rest = ''): string =>
    [`{"kind":"${kind}","to":`, quote(nodeId(to)), rest, '}'].join('');
  const textAt = (i: number, detail?: Link['detail']): string => {
    const rest = (links.status[i] === PENDING ? ',"pending":true' : '') + (detail ? detailText(detail) : '');
    return textOf(links.kinds[links.kind[i]!]!, assets[links.to[i]!] ?? entities[links.to[i]!]!, rest);
  };

  // Most links lead plainly to an entity, and all those to one entity read alike.
  const plain = entities.map((entity) => (entity ? textOf(entity.kind, entity) : ''));
  const isPlain = links.kinds.map((kind) => kind !== 'derived_from' && kind !== 'same_as');
  const texts = new Array<string>(links.to.length).fill('');
  for (let i = 0; i < texts.length; i++) texts[i] = plain[links.to[i]!]!;
  for (let i = 0; i < texts.length; i++)
    if (!isPlain[links.kind[i]!] || links.status[i] === PENDING) texts[i] = textAt(i);
  // Backwards, so that of several details of one relation the first stands.
  for (const { from, to, kind, detail } of detailed.toReversed()) {
    for (let i = firstLink[from]!; i < firstLink[from + 1]!; i++) {
      if (links.to[i] === to && links.kinds[links.kind[i]!] === kind) texts[i] = textAt(i, detail);
    }
  }
  return texts;
}

function isAscending(texts: readonly string[]): boolean {
  for (let i = 1; i < texts.length; i++) if (texts[i - 1]! >= texts[i]!) return false;
  return true;
}

function detailText({ operation, region, frame, start, end }: NonNullable<Link['detail']>): string {
  const fields = JSON.stringify({ operation, region, frame, start, end }).slice(1, -1);
  return fields && `,${fields}`;
}
