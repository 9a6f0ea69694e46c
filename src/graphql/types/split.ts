import { Float, Int } from 'type-graphql';
import type { Rule, Split } from '../../model/split.js';
import type { GrowthMode, KeptSide, Strategy } from '../../model/split-settings.js';
import { enumType, field, inputType, objectType, optional } from '../decorators.js';
import { connectionType } from '../paging.js';
import type { Download } from '../server/urls.js';
import { ClaimType } from './group.js';

const SplitStateEnum = enumType<Split['state']>('SplitState', 'Whether a split can still change.', {
  IMPORTED: "The partitions that a collection came with, under the collection's name.",
  DRAFT: 'Made here. Making it again replaces it.',
  FROZEN: 'It never changes.',
});

export const StrategyEnum = enumType<Strategy>('Strategy', 'How whole groups are given to partitions.', {
  balanced: 'Meets the ratios and balances the labels.',
  'k-fold': 'Balanced folds, with an optional fixed test set.',
  hash: "By a salted hash of each group's key, whatever the order of ingest.",
  temporal: 'By cut-offs in time.',
  domain: 'Holds out sites, devices or any other entity or attribute.',
  blocks: 'Blocks of time inside one recording, with gaps. A weaker claim.',
  repair: 'Makes a leaking split clean with the fewest changes.',
});

export const GrowthModeEnum = enumType<GrowthMode>('GrowthMode', 'Where a new version puts groups that are new.', {
  ratio: 'As the strategy would.',
  train: 'In training.',
  cohort: 'In a new test cohort beside the old benchmark.',
  none: 'Nowhere.',
});

export const KeptSideEnum = enumType<KeptSide>('KeptSide', 'The side that stays whole where two turn out joined.', {
  test: 'Evaluation.',
  train: 'Training.',
});

export const BlockUnitEnum = enumType<'frames' | 'seconds'>('BlockUnit', 'What blocks and gaps are measured in.', {
  frames: 'Frame numbers.',
  seconds: 'Time in the recording.',
});

export const SplitFileEnum = enumType<Download>('SplitFile', 'A file that can be downloaded for a split.', {
  'manifest.jsonl': 'The manifest: a line for each asset. For reviewers.',
  'manifest.header.json': "The manifest's header. With both in one folder, `unseen verify` checks them. For reviewers.",
  'report.html': 'Its audit as one self-contained page. For reviewers.',
  'assets.jsonl': 'For the public: keyed IDs, keyed groups and partitions. For admins.',
  'audit.json': 'For the public: its audit, as totals and keyed IDs. For admins.',
});

const RuleEnum = enumType<Rule>('Rule', 'What put an asset in its partition.', {
  balance: 'The optimiser, to meet the ratios and balance the labels.',
  hash: "The hash of its group's key.",
  cutoff: 'Its time.',
  domain: 'Its domain.',
  pin: 'A pin on its group.',
  train_only: 'Its group is barred from evaluation.',
  tie: 'A pending copy or an overlap ties its group to another.',
  kept: 'It stays where the split that this one came from had it.',
  inherited: 'It stays where the version before had it.',
  related: 'It is new, and in a group with assets that were placed before.',
  growth: 'It is new, and went where new groups go.',
});

@objectType('Partition', 'One part of a split, such as train, val, test or a fold.')
export class PartitionType {
  @field(String, 'Its name.') name!: string;
  @field(Int, 'How many assets it has.') assets!: number;
  @optional(Int, 'How many groups. Null in an imported split.') groups?: number;
  @optional(String, 'In a leave-one-out split, the domain that this fold holds.') domain?: string;
}

@objectType('ExclusionCount', 'The assets that a split leaves out for one reason.')
export class ExclusionCountType {
  @field(String, 'The reason as a code, such as `pending_copy`.') reason!: string;
  @field(String, 'The reason in words.') meaning!: string;
  @field(Int, 'How many.') assets!: number;
}

@objectType('Share', "A partition's wanted share of the assets.")
@inputType('ShareInput', "A partition's wanted share of the assets.")
export class ShareType {
  @field(String, 'Its name.') partition!: string;
  @field(Float, 'Its share. The shares add up to 1; as input, also to 10 or 100.') share!: number;
}

@objectType('Cutoff', 'When a partition after train starts.')
@inputType('CutoffInput', 'When a partition after train starts.')
export class CutoffType {
  @field(String, 'Its name.') partition!: string;
  @field(String, 'A date or time in ISO 8601.') start!: string;
}

@objectType('HashSettings', 'What another program needs to reproduce a hash split.')
class HashSettingsType {
  @field(String, "The rule's name and version.") rule!: string;
  @field(String, 'The salt.') salt!: string;
}

@objectType('TemporalSettings', 'The settings of a temporal split.')
class TemporalSettingsType {
  @field([CutoffType], 'In order.') cutoffs!: CutoffType[];
  @field(Float, 'What was captured this many days before a cut-off is left out.') maturityDays!: number;
  @optional(String, 'When the labels were taken.') asOf?: string;
}

@objectType('DomainSettings', 'The settings of a domain split.')
class DomainSettingsType {
  @field(String, 'An entity kind or an attribute.') field!: string;
  @optional([String], 'The values held out for test. Null when each value is a fold.') test?: string[];
  @optional([String], 'The values held out for val.') val?: string[];
}

@objectType('BlockSettings', 'The settings of a split in blocks. What is null was chosen for each recording.')
class BlockSettingsType {
  @optional(BlockUnitEnum, 'What they are measured in.') unit?: string;
  @optional(Float, "A block's length.") length?: number;
  @optional(Float, 'The gap between two blocks.') gap?: number;
}

@objectType('ListDigest', 'A list of pins or exclusions that a split was given.')
class ListDigestType {
  @field(String, '`pin`, `exclude` or `trainOnly`.') role!: string;
  @optional(String, 'The partition of a list of pins.') partition?: string;
  @field(Int, 'Its length.') entries!: number;
  @field(String, 'The checksum of its sorted entries.') sha256!: string;
}

@objectType('SplitSettings', 'How a split was asked for. What its strategy does not use is null.')
class SplitSettingsType {
  @field(StrategyEnum, 'The strategy.') strategy!: Strategy;
  @field(Float, 'The seed, a whole number.') seed!: number;
  @optional([ShareType], "In the split's order.") shares?: ShareType[];
  @optional(Float, 'How many percentage points group sizes may push a partition off.') tolerance?: number;
  @optional([String], 'Attributes and entity kinds that are balanced besides the labels.') balance?: string[];
  @optional(HashSettingsType, 'For `HASH`. Null for a reader.') hash?: HashSettingsType;
  @optional(TemporalSettingsType, 'For `TEMPORAL`.') temporal?: TemporalSettingsType;
  @optional(DomainSettingsType, 'For `DOMAIN`.') domain?: DomainSettingsType;
  @optional(BlockSettingsType, 'For `BLOCKS`.') blocks?: BlockSettingsType;
  @optional(KeptSideEnum, 'The side that stayed whole.') keep?: KeptSide;
  @optional(GrowthModeEnum, 'Where new groups went.') grow?: GrowthMode;
  @optional([String], 'Partitions taken unchanged from another split.') fixed?: string[];
  @optional([String], 'The licences that were allowed.') licenses?: string[];
  @optional([String], 'The consents that were allowed.') consents?: string[];
  @optional(Boolean, 'Augmented variants were let into evaluation.') keepAugmented?: boolean;
  @optional(Boolean, 'Assets that joined too large a group were left out.') excludeBridges?: boolean;
  @optional([ListDigestType], 'The lists that were given.') lists?: ListDigestType[];
}

@objectType('PartitionChecksum', "The checksum of a partition's content and annotations, whatever the paths.")
class PartitionChecksumType {
  @field(String, "The partition's name.") name!: string;
  @field(String, 'SHA-256.') checksum!: string;
}

@objectType('LabelGuideRef', 'One version of a label guide.')
export class LabelGuideRefType {
  @field(String, 'Its name.') name!: string;
  @field(Int, 'From 1.') version!: number;
  @field(String, 'The checksum of its content.') sha256!: string;
}

@objectType('Freeze', 'What was fixed when a split was frozen.')
class FreezeType {
  @field(Int, 'The revision that was audited. The manifest and every explanation are read as of it.') revision!: number;
  @field(String, "The manifest's checksum, to quote.") checksum!: string;
  @field([PartitionChecksumType], "In the split's order.") partitions!: PartitionChecksumType[];
  @field([String], 'The checks whose unresolved findings were accepted.') waivers!: string[];
  @field([String], 'The fields that every placed asset had to have.') required!: string[];
  @optional(LabelGuideRefType, 'The label guide in force.') labelGuide?: LabelGuideRefType;
}

@objectType('Split', 'One version of a named assignment of assets to partitions.')
export class SplitType {
  @field(String, 'The name that its versions share.') name!: string;
  @field(Int, 'From 1.') version!: number;
  @field(SplitStateEnum, 'Whether it can still change.') state!: Split['state'];
  @field(Int, 'The revision that it was made from.') revision!: number;
  @field([String], 'The collections whose assets it covers.') collections!: string[];
  @field([PartitionType], 'In order: train, val and test first.') partitions!: PartitionType[];
  @field(Int, 'How many assets it leaves out.') excludedAssets!: number;
  @optional(ClaimType, 'The claim that it was made under. Null in an imported split.') claim?: ClaimType;
  @optional(String, 'What its claim gives up, if anything. Show it wherever the claim is shown.') weakerClaim?: string;
  @optional(SplitSettingsType, 'Null in an imported split.') settings?: SplitSettingsType;
  @optional(FreezeType, 'Null until it is frozen.') frozen?: FreezeType;
}

@objectType('Placement', 'Where a split puts one asset.')
export class PlacementType {
  @optional(String, 'Null when the asset is left out.') partition?: string;
  @optional(String, 'Why it is left out, as a code such as `pending_copy`.') exclusion?: string;
  @optional(RuleEnum, 'What placed it. Null in an imported split.') rule?: Rule;
}

export const PlacementConnection = connectionType('Placement', PlacementType);
