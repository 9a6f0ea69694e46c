import { Float, ID, Int } from 'type-graphql';
import type { GroupSummary } from '../../catalog/grouping/groups.js';
import type { Claim } from '../../model/claim.js';
import type { Group } from '../../model/group.js';
import { enumType, field, inputType, objectType, optional } from '../decorators.js';
import { connectionType } from '../paging.js';
import { AbsenceEnum } from './enums.js';
import { StepType } from './step.js';

@objectType('Claim', 'What "unseen" means for one evaluation: which links and edges bind assets into a group.')
export class ClaimType {
  @field(String, 'A preset (`files`, `recordings`, `sessions`, `identities`) or a name of your own.') name!: string;
  @field(Int, 'From 1; raised by each change.') version!: number;
  @field(String, 'What it promises.') description!: string;
  @field([String], 'The entity kinds that bind. Derivation and same-as links always do.') binds!: string[];
  @field(Boolean, 'Kinds that you named yourself bind too.') bindsOwnKinds!: boolean;
  @field(Boolean, 'A `COPY` binds only once a person has accepted it.') copiesNeedReview!: boolean;
  @field(Float, 'A `COPY` confirmed by rule with a lower score counts as pending.') minCopyScore!: number;
}

@inputType('ClaimInput', 'A claim of your own, as its difference from another.')
export class ClaimInput {
  @field(String, 'Its name. Using one again makes a new version.') name!: string;
  @optional(String, 'The claim to start from; `identities` by default.') base?: string;
  @optional([String], "Entity kinds that bind besides the base's, such as `site`.") add?: string[];
  @optional([String], 'Kinds of the base that no longer bind.') remove?: string[];
  @optional(Boolean, 'A `COPY` binds only once a person has accepted it.') copiesNeedReview?: boolean;
  @optional(Float, 'A `COPY` confirmed by rule with a lower score counts as pending.') minCopyScore?: number;
  @optional(String, 'What it promises.') description?: string;
}

export const GroupFlagEnum = enumType<GroupSummary['flags'][number]>(
  'GroupFlag',
  'A sign that a wrong link may have merged unrelated assets.',
  { OVERSIZED: 'It holds a large share of all assets.', LONG_CHAIN: 'Some of its assets are many steps apart.' },
);

export type GroupUnderClaim = Group & { claim: Claim };

@objectType('Group', 'The assets that must share a partition under a claim.')
export class GroupType {
  @field(Int, 'How many of its assets are present.') size!: number;
  @field(ClaimType, 'The claim that makes it a group.') claim!: ClaimType;
}

export const GroupConnection = connectionType('Group', GroupType);

@objectType('Bridge', 'A link or edge that alone holds two parts of a group together.')
class BridgeType {
  @field(StepType, 'The link or edge.') step!: StepType;
  @field(Int, "The present assets on the side of the step's `from`.") assetsAtFrom!: number;
  @field(Int, 'Those on the side of its `to`.') assetsAtTo!: number;
}

export const BridgeConnection = connectionType('Bridge', BridgeType);

@objectType('GroupSizeBand', 'How many groups are of about one size.')
export class GroupSizeBandType {
  @field(Int, 'The fewest assets.') min!: number;
  @field(Int, 'The most.') max!: number;
  @field(Int, 'How many groups have from `min` to `max` assets.') groups!: number;
}

@objectType('GraphNode', "An asset or entity in a group's drawing.")
export class GraphNodeType {
  @field(ID, "An asset's ID, or an entity's `kind:key`.") id!: string;
  @field(String, "`asset`, or the entity's kind.") kind!: string;
  @optional(AbsenceEnum, 'Set on an asset that is in no dataset now.') absent?: string;
  @field([String], "An asset's labels.") labels!: string[];
  @field([String], 'Where the split puts it: nowhere, in one partition or, in an imported split, in several.')
  partitions!: string[];
}

@objectType('GraphBond', "A link or edge in a group's drawing.")
class GraphBondType {
  @field(Int, 'The place in `nodes` of the part, or of `a`.') from!: number;
  @field(Int, 'The place in `nodes` of the whole, or of `b`.') to!: number;
  @field(String, "A link's kind, in lower case, or an edge's, in upper case.") kind!: string;
  @optional(ID, "The edge's ID. Null for a link.") edgeId?: string;
  @field(Boolean, 'Without it the group would fall in two.') isBridge!: boolean;
}

@objectType('GroupGraph', 'A whole group, ready to draw.')
export class GroupGraphType {
  @field([GraphNodeType], 'Its oldest asset first, then the others by their distance from it.') nodes!: GraphNodeType[];
  @field([GraphBondType], 'One for each pair of nodes that is joined.') bonds!: GraphBondType[];
  @field(Boolean, 'The limit left out the farthest nodes.') truncated!: boolean;
}

@objectType('Membership', 'Where many assets stand. The lists with nulls are columns: item `i` is about `ids[i]`.')
export class MembershipType {
  @field([ID], 'The IDs as they were asked.') ids!: string[];
  @field(ClaimType, 'The claim that `groups` is under.') claim!: ClaimType;
  @field([ID], "Each asset's group now. Null for an unknown or absent asset.", { nullable: 'items' }) groups!: string[];
  @field([String], "Each asset's partition. Null where the split has none for it.", { nullable: 'items' })
  partitions!: string[];
  @field([String], 'Why the split leaves each asset out. Null where it does not.', { nullable: 'items' })
  exclusions!: string[];
  @field([ID], "Each asset's group when the split was made. Null in an imported split.", { nullable: 'items' })
  splitGroups!: string[];
  @field([ID], 'The IDs that the catalog does not have.') unknown!: string[];
  @field([ID], 'The IDs that an imported split has in several partitions, of which `partitions` gives the first.')
  listedTwice!: string[];
}
