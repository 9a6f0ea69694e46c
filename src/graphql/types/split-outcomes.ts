import { ID, Int } from 'type-graphql';
import type { Change } from '../../catalog/splits/changes-since.js';
import { enumType, field, objectType, optional } from '../decorators.js';
import { connectionType } from '../paging.js';
import { AssetType } from './asset.js';
import { ClaimType } from './group.js';
import { ExclusionCountType, PartitionType, SplitType } from './split.js';
import { StepType } from './step.js';

@objectType('LabelCount', 'How often a label occurs in each partition: assets, or objects in a detection dataset.')
class LabelCountType {
  @field(String, 'The label.') label!: string;
  @field([Int], 'In the order of the partitions.') counts!: number[];
}

@objectType('Balance', "A split's sizes and labels.")
class BalanceType {
  @field([PartitionType], 'In order.') partitions!: PartitionType[];
  @field([LabelCountType], 'By label.') labels!: LabelCountType[];
}

@objectType('SplitPlan', 'How a split comes out.')
export class SplitPlanType extends BalanceType {
  @field(Int, 'How many assets it leaves out.') excludedAssets!: number;
  @field([ExclusionCountType], 'Why.') exclusions!: ExclusionCountType[];
  @optional(String, 'What its claim gives up, if anything.') weakerClaim?: string;
  @optional(BalanceType, 'For a repair: the split that was repaired.') before?: BalanceType;
  @field([String], 'What to know before relying on it.') warnings!: string[];
}

export type DifferenceKind = 'added' | 'removed' | 'moved' | 'relabelled' | 'reannotated' | 'replaced';

export const DIFFERENCE_MEANINGS: Record<DifferenceKind, string> = {
  added: 'It is only in the later split.',
  removed: 'It is only in the earlier one.',
  moved: 'It is in another partition, or is left out now or no longer.',
  relabelled: 'Its labels differ.',
  reannotated: 'Its boxes, masks or object counts differ.',
  replaced: 'Its bytes differ.',
};

export const DifferenceKindEnum = enumType(
  'DifferenceKind',
  'How an asset differs in two splits.',
  DIFFERENCE_MEANINGS,
);

@objectType('Difference', 'One way in which one asset differs between two splits.')
class DifferenceType {
  @field(DifferenceKindEnum, 'How.') kind!: DifferenceKind;
  @field(ID, "The asset's ID.") id!: string;
  @field(AssetType, "The asset, as of this request's revision.") asset!: AssetType;
  @optional(String, 'Its partition in the later split or, if it was removed, in the earlier.') partition?: string;
  @optional(String, 'For `MOVED`: where it was. Null if it was left out.') fromPartition?: string;
  @optional(String, 'For `MOVED`: why it is left out now, if it is.') exclusion?: string;
  @optional([String], 'For `RELABELLED`: its labels before.') fromLabels?: string[];
  @optional([String], 'For `RELABELLED`: its labels after.') labels?: string[];
}

export const DifferenceConnection = connectionType('Difference', DifferenceType);

@objectType('SplitDiff', 'What changed from one split to another, each as of the revision that it pins.')
export class SplitDiffType {
  @field(ID, 'The earlier, as `name@version`.') from!: string;
  @field(ID, 'The later.') to!: string;
  @field(Int, 'How many assets are the same in both.') unchanged!: number;
}

@objectType('Reason', 'One link in the chain that put an asset where it is.')
class ReasonType {
  @field(SplitType, 'The version that decided it.') split!: SplitType;
  @field(String, "A rule or an exclusion's code in lower case, or `imported`.") code!: string;
  @optional(ID, 'The asset or entity that decided it, if one did.') cause?: string;
  @field(String, 'The reason in plain words.') sentence!: string;
  @field([StepType], 'The path to the cause or, without one, to what holds its group together.') steps!: StepType[];
}

const ChangeKindEnum = enumType<Change['kind']>('ChangeKind', 'What has changed since a split was made.', {
  asset: 'The asset itself.',
  group: 'Its group.',
  leak: 'Later evidence joins it to another partition.',
  review: 'A verdict at its group.',
  claim: 'The claim.',
  version: 'The split has a later version.',
});

@objectType('Change', "Something that is no longer as it was at the split's revision.")
class ChangeType {
  @field(ChangeKindEnum, 'What.') kind!: Change['kind'];
  @field(String, 'The change in plain words.') sentence!: string;
  @field([StepType], 'For a leak: the path to the other partition.') steps!: StepType[];
}

@objectType('PlacementExplanation', 'Why a split puts an asset where it does, as things stood then.')
export class PlacementExplanationType {
  @field(AssetType, "The asset, as of this request's revision.") asset!: AssetType;
  @field(SplitType, 'The split.') split!: SplitType;
  @field(Int, 'The revision that the split pins. All but `changes` is as of then.') revision!: number;
  @field(ClaimType, 'The claim that grouped it.') claim!: ClaimType;
  @optional(String, 'Null if it is left out, or not in the split.') partition?: string;
  @optional(String, 'Why it is left out, as a code.') exclusion?: string;
  @optional(ID, "Its group's ID in this split. Null if it is not in the split.") group?: string;
  @field(String, 'The answer in plain words.') sentence!: string;
  @field([ReasonType], 'What decided it, from this version back to the first.') reasons!: ReasonType[];
  @field([StepType], 'Who reviewed what at its group, rejections included.') reviews!: StepType[];
  @field([ChangeType], "What has changed between then and this request's revision.") changes!: ChangeType[];
}
