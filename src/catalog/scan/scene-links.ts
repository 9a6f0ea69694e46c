import type { NodeNo } from '../../model/asset.js';
import type { Entity } from '../../model/entity.js';
import type { View } from '../core/view.js';

/** The scenes that an earlier scan put each of these assets in, whatever a reviewer made of them. */
export async function scenesOf({ graph, at }: View, nodes: readonly NodeNo[]): Promise<Map<NodeNo, Entity[]>> {
  const links = await graph.getLinks(at, { nodes, direction: 'out', kinds: ['scene'] });
  const inferred = links.filter(({ origin }) => origin.type === 'SCAN').sort((a, b) => a.to - b.to);
  const nos = [...new Set(inferred.map(({ to }) => to))];
  const entities = new Map((await graph.getEntities(at, nos)).map((entity, i) => [nos[i]!, entity!]));
  const scenes = new Map<NodeNo, Entity[]>();
  for (const { from, to } of inferred) scenes.set(from, [...(scenes.get(from) ?? []), entities.get(to)!]);
  return scenes;
}
