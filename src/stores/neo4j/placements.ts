import type { NodeNo } from '../../model/asset.js';
import { groupBy } from '../../model/batches.js';
import type { Placement } from '../../model/split.js';
import { BlockMarks, type FacetChoice } from '../facets.js';
import type { Changes, GraphReader } from '../graph-store.js';
import { allPerKey, distinct } from '../lookups.js';
import { storedPlacement } from '../stored-placement.js';
import { markedRanges, pageQuery, saveMarks } from './blocks.js';
import { Columns } from './columns.js';
import { matchNode, offsetOf, type Scope } from './scope.js';
import type { Run } from './server.js';

type Row = [
  NodeNo,
  position: number,
  partition: string | null,
  NodeNo | null,
  NodeNo | null,
  string | null,
  string | null,
];

const NEW = new Columns<Placement & { position: number }>({
  asset: ({ asset }) => asset,
  position: ({ position }) => position,
  group: ({ group }) => group,
  cause: ({ cause }) => cause,
  exclusion: ({ exclusion }) => exclusion,
  rule: ({ rule }) => rule,
});

/** The pattern and condition of the placements of `n`. Excluded assets are in a partition without a name. */
const PLACED = `(n)-[placed:PLACED_IN]->(partition) WHERE partition.placementSet = $set
  AND ($isAll OR coalesce(partition.name, false) = coalesce($name, false))`;
const ROWS = `[${PLACED} | [n.uid - $base, placed.position, partition.name, placed.root,
  placed.cause, placed.exclusion, placed.rule]]`;

export async function createPlacements(
  run: Run,
  revision: bigint,
  { set, split, items }: NonNullable<Changes['placements']>,
): Promise<void> {
  // The first asset's placements may have begun in the batch before, or this batch may have arrived before.
  const [rows] = await run<Row[]>(`${matchNode('n', '$first')} RETURN ${ROWS}`, {
    ...selecting(set),
    first: items[0]!.asset,
  });
  const begun = placementsOf([rows ?? []]);
  const identity = ({ partition, exclusion, rule }: Placement): string => JSON.stringify([partition, exclusion, rule]);
  if (begun.map(identity).includes(identity(items[0]!))) return;

  const marks = new BlockMarks();
  let position = begun.length - 1;
  const positioned = items.map((item, index) => {
    position = index === 0 || item.asset === items[index - 1]!.asset ? position + 1 : 0;
    marks.mark('set', set, item.asset);
    marks.mark(fieldOf(set), item.partition ?? '', item.asset);
    return { ...item, position };
  });
  const { value } = Columns;
  for (const [name, placements] of groupBy(positioned, ({ partition }) => partition)) {
    await run(
      `MERGE (partition:Partition {setKey: $base + toInteger($setOffset), placementSet: $set, nameJson: $nameJson})
        ON CREATE SET partition += {catalog: $catalog, split: $split, name: $name, added: $revision}
        WITH partition ${Columns.UNWIND} ${matchNode('n', value('asset'))}
        CREATE (n)-[:PLACED_IN {position: toInteger(${value('position')}), root: toInteger(${value('group')}),
          cause: toInteger(${value('cause')}), exclusion: ${value('exclusion')}, rule: ${value('rule')}}]->(partition)`,
      {
        ...NEW.parametersOf(placements),
        set,
        setOffset: offsetOf(set),
        split,
        name,
        nameJson: JSON.stringify(name),
        revision,
      },
    );
  }
  await saveMarks(run, marks);
}

export function placementReads(scope: Scope): Pick<GraphReader, 'getPlacements' | 'listPlacements'> {
  return {
    async getPlacements(set, assets) {
      const query = `UNWIND $assets AS no ${matchNode('n', 'no')} RETURN collect(${ROWS})`;
      const rows = await scope.list<Row[]>(query, { ...selecting(set), assets: distinct(assets) });
      return allPerKey(assets, placementsOf(rows), ({ asset }) => asset);
    },
    async listPlacements(set, { partition }, { after = -1, limit }) {
      const choice: FacetChoice = partition === undefined ? ['set', [set]] : [fieldOf(set), [partition ?? '']];
      const ranges = await markedRanges(scope, [choice], after);
      const query = pageQuery(`AND size([${PLACED} | 1]) > 0`, ROWS);
      return placementsOf(await scope.list(query, { ...selecting(set, partition), ranges, limit: BigInt(limit) }));
    },
  };
}

function selecting(set: string, partition?: string | null): { set: string; isAll: boolean; name: string | null } {
  return { set, isAll: partition === undefined, name: partition ?? null };
}

function placementsOf(rowsPerAsset: Row[][]): Placement[] {
  return rowsPerAsset
    .flatMap((rows) => rows.sort((a, b) => a[1] - b[1]))
    .map(([asset, , partition, root, cause, exclusion, rule]) =>
      storedPlacement(asset, root, cause, [partition, exclusion, rule]),
    );
}

function fieldOf(set: string): string {
  return `partition of ${set}`;
}
