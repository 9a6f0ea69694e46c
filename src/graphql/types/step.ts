import { Float, ID, Int } from 'type-graphql';
import type { Absence } from '../../model/asset.js';
import type { Status } from '../../model/edge.js';
import type { OriginType } from '../../model/link.js';
import { field, inputType, objectType, optional } from '../decorators.js';
import { connectionType } from '../paging.js';
import { EdgeType, ReviewType } from './edge.js';
import { AbsenceEnum, OriginTypeEnum, StatusEnum } from './enums.js';

@objectType('Node', 'An asset or an entity, where either may stand.')
export class NodeType {
  @field(ID, "An asset's ID, or an entity's `kind:key`.") id!: string;
  @field(String, "`asset`, or the entity's kind.") kind!: string;
  @optional(AbsenceEnum, 'Set on an asset that is in no dataset now.') absent?: Absence;
}

export const NodeConnection = connectionType('Node', NodeType, { counted: false });

@objectType('Origin', 'Where a link came from.')
class OriginObjectType {
  @field(OriginTypeEnum, 'The kind of place.') type!: OriginType;
  @field(String, 'The file, pattern, person, naming rule, metadata tag or method.') source!: string;
  @optional(String, 'The collection whose ingest made the link.') collection?: string;
}

@objectType('LinkDetail', 'What a link says beyond its two ends.')
@inputType('LinkDetailInput', 'What a link says beyond its two ends.')
class LinkDetailType {
  @optional(String, 'What was done to the parent, such as `crop`.') operation?: string;
  @optional(String, 'The part of the parent that was taken.') region?: string;
  @optional(Float, 'The frame number in the recording or parent.') frame?: number;
  @optional(Float, 'Where it starts in the recording or parent, in seconds.') start?: number;
  @optional(Float, 'Where it ends, in seconds.') end?: number;
  @optional(String, 'Why it was inferred, made or taken back.') reason?: string;
}

@objectType('Link', 'Lineage, from the part to the whole: crop to master, frame to recording, recording to session.')
class LinkType {
  @field(ID, 'The ID of the part. A step may follow a link either way.') from!: string;
  @field(ID, 'The ID of the whole.') to!: string;
  @field(String, '`derived_from`, `same_as`, or the kind of the entity that it leads to.') kind!: string;
  @field(StatusEnum, 'Whether it is believed.') status!: Status;
  @field(Boolean, 'Unseen inferred it; nobody declared it.') inferred!: boolean;
  @field(OriginObjectType, 'Where it came from.') origin!: OriginObjectType;
  @optional(Int, "The line of the origin's file.") row?: number;
  @optional(LinkDetailType, 'Null when it says no more.') detail?: LinkDetailType;
}

@inputType('LinkInput', 'A link from a part to its whole.')
export class LinkInput {
  @field(ID, "The part: an asset's ID, or an entity as `kind:key`.") from!: string;
  @field(ID, 'The whole. An entity that is new is created.') to!: string;
  @optional(String, 'By default as the two ends imply. Say `same_as` for an alias.') kind?: string;
  @optional(LinkDetailType, 'The operation, position and reason.') detail?: LinkDetailType;
}

@objectType('Step', 'One step of a path. It rests on a link or on an edge, never both.')
export class StepType {
  @field(NodeType, 'Where it starts.') from!: NodeType;
  @field(NodeType, 'Where it ends.') to!: NodeType;
  @optional(LinkType, 'The lineage that it rests on.') link?: LinkType;
  @optional(EdgeType, 'The visual evidence that it rests on.') edge?: EdgeType;
  @optional(ReviewType, 'The standing review of the edge or scene.') review?: ReviewType;
  @field(String, 'The step with its evidence and origin, in plain words.') sentence!: string;
}

@objectType('LineageStep', 'A step away from a node: `to` is the ancestor or descendant.')
class LineageStepType extends StepType {
  @field(Int, 'How many links from the node `to` is, from 1.') depth!: number;
}

@objectType('Lineage', 'The provenance of an asset or entity, whatever the claim.')
export class LineageType {
  @field(NodeType, 'The asset or entity.') node!: NodeType;
  @field([LineageStepType], 'All that it comes from or belongs to, nearest first.') ancestors!: LineageStepType[];
  @field([LineageStepType], 'All that is derived from it or is in it, nearest first.') descendants!: LineageStepType[];
  @field([StepType], 'Its own similarity edges that nobody has rejected, strongest first.') similar!: StepType[];
  @field([String], 'The names of the lists that the limit cut short.') truncated!: string[];
}

@objectType('WouldJoin', 'A path that does not bind now, and what would make it.')
class WouldJoinType {
  @field(String, 'What it would take, in plain words.') sentence!: string;
  @optional(String, 'The weakest preset claim under which it binds, if any.') claim?: string;
  @field([String], 'The entity kinds that would have to bind.') kinds!: string[];
  @field([ID], 'The edges that would have to be accepted.') edges!: string[];
  @field([StepType], 'The path.') steps!: StepType[];
}

@objectType('Path', 'Why two assets share a group or, if they do not, what would join them.')
export class PathType {
  @field(ID, 'The ID of the first asset or entity.') a!: string;
  @field(ID, 'The ID of the second.') b!: string;
  @field(String, "The claim's name.") claim!: string;
  @field(Boolean, 'Whether a path binds them under the claim.') sameGroup!: boolean;
  @optional(ID, "The first one's group. Null for an entity or an absent asset.") groupOfA?: string;
  @optional(ID, "The second one's group.") groupOfB?: string;
  @field(String, 'The answer in plain words.') sentence!: string;
  @field([StepType], 'A shortest path from `a` to `b`; empty when they are in different groups.') steps!: StepType[];
  @field([WouldJoinType], 'Paths that a stricter claim or a review would make bind.') wouldJoin!: WouldJoinType[];
  @field(Boolean, 'False when the search for `wouldJoin` was cut short.') complete!: boolean;
  @field([StepType], 'A rejected or `CONTAINS` edge between these two, which joins nothing.') other!: StepType[];
}
