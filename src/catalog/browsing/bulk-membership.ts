import type { Claim } from '../../model/claim.js';
import type { Placement, Split } from '../../model/split.js';
import type { AssetMembership } from '../../stores/graph-store.js';
import { forKnown } from '../../stores/lookups.js';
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
    return new BulkMembership(view, await membership.ofIds(ids, split?.placementSet), ids, claim, split);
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
    const { view, split } = this;
    this.#placements ??= forKnown(nos, async (known) =>
      split ? view.graph.getPlacements(split.placementSet, known) : [],
    );
    return this.#placements;
  }
}
