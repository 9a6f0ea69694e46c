import type { NodeNo } from '../../model/asset.js';
import type { Claim } from '../../model/claim.js';
import type { Placement, Split } from '../../model/split.js';
import type { AssetMembership } from '../../stores/graph-store.js';
import type { View } from '../core/view.js';
import { groupIdsOf } from '../grouping/group-ids.js';
import { membershipAt } from '../grouping/membership.js';

type Column<Value> = (Value | undefined)[];

/** Where many assets stand, as columns in the order of their IDs. Undefined is a gap: unknown, absent or unplaced. */
export class BulkMembership {
  #placements: Promise<Column<Placement[]>> | undefined;

  private constructor(
    private readonly view: View,
    private readonly rows: Column<AssetMembership>,
    readonly ids: readonly string[],
    readonly claim: Claim,
    private readonly split?: Split,
  ) {}

  /** Groups and partitions take one look-up. What else the split recorded is read only if it is asked for. */
  static async read(view: View, ids: readonly string[], claim: Claim, split?: Split): Promise<BulkMembership> {
    const membership = await membershipAt(view, claim);
    if (membership.ofIds) {
      return new BulkMembership(view, await membership.ofIds(ids, split?.placementSet), ids, claim, split);
    }
    const nos = await view.graph.findNodes(view.at, 'asset', ids);
    const groups = await lookUp(nos, membership.groupsOf);
    const groupIds = await groupIdsOf(
      view,
      groups.map((group) => group?.root),
    );
    const placed = await placementsOf(view, split, nos);
    const rows = nos.map((no, i) => {
      const partitions = placed[i]?.map(({ partition }) => partition) ?? [];
      return no === undefined ? undefined : { no, groupId: groupIds[i], partitions };
    });
    return new BulkMembership(view, rows, ids, claim, split);
  }

  groups(): Column<string> {
    return this.rows.map((row) => row?.groupId);
  }

  partitions(): Column<string | null> {
    return this.rows.map((row) => row?.partitions[0]);
  }

  unknown(): string[] {
    return this.ids.filter((_, i) => !this.rows[i]);
  }

  listedTwice(): string[] {
    return this.ids.filter((_, i) => (this.rows[i]?.partitions.length ?? 0) > 1);
  }

  async exclusions(): Promise<Column<string>> {
    return (await this.#placed()).map((placements) => placements?.[0]?.exclusion);
  }

  /** As the split recorded them. */
  async splitGroups(): Promise<Column<string>> {
    const roots = (await this.#placed()).map((placements) => placements?.[0]?.group);
    return groupIdsOf(this.view, roots);
  }

  #placed(): Promise<Column<Placement[]>> {
    const nos = this.rows.map((row) => row?.no);
    this.#placements ??= placementsOf(this.view, this.split, nos);
    return this.#placements;
  }
}

function placementsOf({ graph }: View, split: Split | undefined, nos: Column<NodeNo>): Promise<Column<Placement[]>> {
  return lookUp(nos, async (known) => (split ? graph.getPlacements(split.placementSet, known) : []));
}

/** Looks up the numbers that are known, and keeps every answer in its place. */
async function lookUp<Value>(nos: Column<NodeNo>, read: (known: NodeNo[]) => Promise<Value[]>): Promise<Column<Value>> {
  const values = await read(nos.filter((no) => no !== undefined));
  let next = 0;
  return nos.map((no) => (no === undefined ? undefined : values[next++]));
}
