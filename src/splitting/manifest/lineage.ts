import type { NodeNo } from '../../model/asset.js';
import { groupBy } from '../../model/batches.js';
import { STATUSES } from '../../model/edge.js';
import { nodeId } from '../../model/entity.js';
import type { Link } from '../../model/link.js';
import type { Snapshot } from '../../model/snapshot.js';
import { quote } from './json-text.js';

const [PENDING, REJECTED] = [STATUSES.indexOf('PENDING'), STATUSES.indexOf('REJECTED')];

/**
 * Prepares to write an asset's links as the JSON of `ManifestLink`s, with commas between. Lineage that starts at no
 * line's asset follows on the first line that reaches it, which keeps the manifest linear in the graph.
 */
export function lineageWriter(
  { nodeCount, assets, entities, links }: Snapshot,
  hasLine: Uint8Array,
  detailed: readonly Link[],
): (asset: NodeNo) => string {
  const isTold = hasLine.slice();
  const details = groupBy(detailed, ({ from }) => from);
  const firstLink = new Int32Array(nodeCount + 1);
  for (let i = 0; i < links.from.length; i++) firstLink[links.from[i]! + 1]!++;
  for (let no = 0; no < nodeCount; no++) firstLink[no + 1]! += firstLink[no]!;
  const plainLinks = new Array<string>(nodeCount).fill('');
  const nameOf = (no: NodeNo): string => quote(nodeId(assets[no] ?? entities[no]!));

  /** Sorted, and each once: two collections may declare one relation. Adds what they reach first to `reached`. */
  const linksFrom = (node: NodeNo, opening: string, reached: NodeNo[]): string[] => {
    const texts: string[] = [];
    for (let i = firstLink[node]!; i < firstLink[node + 1]!; i++) {
      if (links.status[i] === REJECTED) continue;
      const kind = links.kinds[links.kind[i]!]!;
      const to = links.to[i]!;
      const detail = details.get(node)?.find((each) => each.to === to && each.kind === kind)?.detail;
      const rest = (links.status[i] === PENDING ? ',"pending":true' : '') + (detail ? detailText(detail) : '');
      // Most links lead plainly to an entity, and all those to one entity read alike.
      const isPlain = opening === '{' && rest === '' && kind !== 'derived_from' && kind !== 'same_as';
      const text = (isPlain && plainLinks[to]) || [opening, `"kind":"${kind}","to":`, nameOf(to), rest, '}'].join('');
      if (isPlain) plainLinks[to] = text;
      texts.push(text);
      if (!isTold[to]) reached.push(to);
      isTold[to] = 1;
    }
    return texts.length < 2 ? texts : texts.sort().filter((text, i) => text !== texts[i - 1]);
  };

  return (asset) => {
    const reached: NodeNo[] = [];
    const own = linksFrom(asset, '{', reached).join();
    const further: string[] = [];
    for (const node of reached) {
      if (firstLink[node] === firstLink[node + 1]) continue;
      for (const text of linksFrom(node, `{"from":${nameOf(node)},`, reached)) further.push(text);
    }
    return further.length === 0 ? own : `${own},${further.sort().join()}`;
  };
}

function detailText({ operation, region, frame, start, end }: NonNullable<Link['detail']>): string {
  const fields = JSON.stringify({ operation, region, frame, start, end }).slice(1, -1);
  return fields && `,${fields}`;
}
