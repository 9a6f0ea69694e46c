import type { NodeNo } from '../../model/asset.js';
import { groupBy } from '../../model/batches.js';
import { ENTITY_KINDS, type Entity } from '../../model/entity.js';
import type { EntityFilter, GraphReader } from '../graph-store.js';
import { onePerKey } from '../lookups.js';
import { countQuery, markedRanges, pageQuery } from './blocks.js';
import { Columns } from './columns.js';
import { matchNode, offsetOf, type Scope } from './scope.js';
import type { Parameters, Run } from './server.js';

/** A user's own kind gets no label: it could be `group` or `split`, and pass for one of ours. */
const LABELS = new Map<string, string>(
  ENTITY_KINDS.map((kind) => [kind, `:${kind[0]!.toUpperCase()}${kind.slice(1)}`]),
);

const NEW = new Columns<Entity>({
  no: ({ no }) => no,
  kind: ({ kind }) => kind,
  key: ({ key }) => key,
  name: ({ kind, key }) => nameOffset(kind, key),
});

const ROW = '[n.uid - $base, n.kind, n.key]';
const KEEP = `AND n:Entity AND n.added <= $at
  AND ($kind IS NULL OR n.kind = $kind) AND ($keyContains IS NULL OR n.key CONTAINS $keyContains)`;

export function nameOffset(kind: string, key: string): number {
  return offsetOf(`${kind}:${key}`);
}

export async function createEntities(run: Run, revision: bigint, entities: readonly Entity[]): Promise<void> {
  for (const [label, labelled] of groupBy(entities, ({ kind }) => LABELS.get(kind) ?? '')) {
    await run(
      `WITH EXISTS { ${matchNode('n', '$first')} } AS isRepeat WHERE NOT isRepeat ${Columns.UNWIND}
        CREATE (:Node:Entity${label} {key: ${Columns.value('key')}, kind: ${Columns.value('kind')}, catalog: $catalog,
          added: $revision, uid: $base + toInteger(${Columns.value('no')}),
          nameKey: $base + toInteger(${Columns.value('name')})})`,
      { ...NEW.parametersOf(labelled), revision, first: labelled[0]!.no },
    );
  }
}

export function entityReads(
  scope: Scope,
): Pick<GraphReader, 'findNodes' | 'getEntities' | 'listEntities' | 'countEntities'> {
  const select = async (cypher: string, parameters: Parameters): Promise<Entity[]> =>
    (await scope.list<[NodeNo, string, string]>(cypher, parameters)).map(([no, kind, key]) => ({ no, kind, key }));
  const matching = async (at: number, { kind, keyContains }: EntityFilter, after: NodeNo): Promise<Parameters> => ({
    at,
    kind: kind ?? null,
    keyContains: keyContains ?? null,
    ranges: await markedRanges(scope, [kind === undefined ? ['is', ['entity']] : ['kind', [kind]]], after),
  });
  return {
    async findNodes(at, kind, keys) {
      const nos = new Array<NodeNo | undefined>(keys.length).fill(undefined);
      if (at === 0) return nos;
      const [[indexes, found]] = (await scope.run<[number[], NodeNo[]]>(
        `UNWIND range(0, size($keys) - 1) AS i
          MATCH (n:Node {nameKey: $base + toInteger($offsets[i])}) USING INDEX n:Node(nameKey)
          WHERE ${kind === 'asset' ? 'n.id = $keys[i]' : 'n.key = $keys[i] AND n.kind = $kind'} AND n.added <= $at
          RETURN [collect(i), collect(n.uid - $base)]`,
        { at, kind, keys, offsets: keys.map((key) => nameOffset(kind, key)) },
      )) as [[number[], NodeNo[]]];
      for (const [row, index] of indexes.entries()) nos[index] = found[row];
      return nos;
    },
    async getEntities(at, nos) {
      const query = `UNWIND $nos AS no ${matchNode('n', 'no')} WHERE n:Entity AND n.added <= $at RETURN collect(${ROW})`;
      return onePerKey(nos, await select(query, { at, nos }), ({ no }) => no);
    },
    async listEntities(at, filter, { after = -1, limit }) {
      return select(pageQuery(KEEP, ROW), { ...(await matching(at, filter, after)), limit: BigInt(limit) });
    },
    async countEntities(at, filter) {
      return (await scope.run<number>(countQuery(KEEP), await matching(at, filter, -1)))[0]!;
    },
  };
}
