import { Float, ID, Int } from 'type-graphql';
import type { CheckRecord, Severity, Verdict } from '../../model/audit.js';
import type { EdgeKind } from '../../model/edge.js';
import { enumType, field, inputType, objectType, optional } from '../decorators.js';
import { connectionType } from '../paging.js';
import { EdgeKindEnum } from './enums.js';
import { ClaimType } from './group.js';

export const VerdictEnum = enumType<Verdict>('Verdict', 'What an audit concludes, of what it could check.', {
  clean: 'Nothing crosses a boundary.',
  leaking: 'A group or a confirmed `CONTAINS` edge crosses a boundary.',
  unresolved: 'Something that may cross is unreviewed, unscanned or unknown.',
});

export const SeverityEnum = enumType<Severity>('Severity', 'How grave a finding is.', {
  leak: 'It makes the verdict `LEAKING`.',
  unresolved: 'It makes the verdict `UNRESOLVED`, unless it is waived.',
  warning: 'It weakens the evaluation without crossing the boundary.',
  info: 'It is worth knowing.',
  limitation: 'The audit cannot tell.',
});

const CheckOutcomeEnum = enumType<CheckRecord['outcome']>('CheckOutcome', 'How a check came out.', {
  found: 'It has findings.',
  passed: 'It has none.',
  untested: 'The data that it needs is absent, so its silence means nothing.',
});

@inputType('VerdictPolicyInput', 'What decides a verdict.')
export class VerdictPolicyInput {
  @optional([String], 'Checks whose unresolved findings are accepted. The waivers are recorded.') allow?: string[];
  @optional([String], 'Checks of which any finding fails the audit.') failOn?: string[];
  @optional([String], 'Fields, kinds of key or attributes that every placed asset must have.') require?: string[];
}

@inputType('AuditInput', 'How to audit a split.')
export class AuditInput extends VerdictPolicyInput {
  @optional(String, "By default the split's own claim, else `identities`.") claim?: string;
  @optional([String], 'Other collections that a model may have seen.') against?: string[];
  @optional(Float, 'The k of "within ±k frames or seconds of training"; 5 by default.') nearby?: number;
  @optional(Float, "How many days a label takes to settle; by default a temporal split's own.") maturityDays?: number;
  @optional(Int, 'How many assets each finding lists; 100 by default.') maxAssets?: number;
}

@objectType('PlacedAsset', 'An asset, and where the audited split puts it.')
export class PlacedAssetType {
  @field(ID, 'Its ID.') id!: string;
  @optional(String, 'Null where it is in no partition.') partition?: string;
}

export const PlacedAssetConnection = connectionType('PlacedAsset', PlacedAssetType);

@objectType('EvidencePair', 'Two assets, and what ties them.')
export class EvidencePairType {
  @field(PlacedAssetType, 'One.') a!: PlacedAssetType;
  @field(PlacedAssetType, 'The other.') b!: PlacedAssetType;
  @field(String, 'What ties them, as a phrase.') relation!: string;
}

@objectType('EvidenceTable', 'The first rows of a table.')
export class EvidenceTableType {
  @field([String], 'Its headings.') columns!: string[];
  @field([[String]], 'Its cells, as text.') rows!: string[][];
  @field(Int, 'How many rows there are in all.') rowCount!: number;
}

@objectType('Figure', 'A named number.')
@inputType('FigureInput', 'A named number.')
export class FigureType {
  @field(String, 'Its name.') name!: string;
  @field(Float, 'Its value.') value!: number;
}

@objectType('Finding', 'One thing that an audit found.')
export class FindingType {
  @field(String, "The check's name, such as `shared-group`.") check!: string;
  @field(SeverityEnum, 'How grave it is.') severity!: Severity;
  @optional(String, 'The partition that it is about, where it is about one.') partition?: string;
  @field(String, 'What was found, in plain words.') summary!: string;
  @field(String, 'What to do about it.') remedy!: string;
  @field(Int, 'How many assets it is about.') assetCount!: number;
}

@objectType('Check', 'What one check tested, and how it came out.')
class CheckType {
  @field(String, 'Its name, as `allow` and `failOn` take it.') check!: string;
  @field(String, 'What it looks for.') title!: string;
  @field(String, 'How it detects, with its thresholds.') method!: string;
  @field(CheckOutcomeEnum, 'How it came out.') outcome!: string;
}

@objectType('Coverage', 'How many placed assets have a key or field.')
class CoverageType {
  @field(String, 'The key or field. `pixels` counts those whose pictures were compared.') field!: string;
  @field(Int, 'How many.') assets!: number;
  @field(Float, 'Their share, from 0 to 1.') share!: number;
}

@objectType('Overlap', 'Two partitions that share groups.')
class OverlapType {
  @field(String, 'The earlier partition.') a!: string;
  @field(String, 'The later.') b!: string;
  @field(Int, 'How many groups have members in both.') groups!: number;
  @field(Int, 'How many members those have in `b`.') assets!: number;
}

@objectType('AuditedPartition', 'A partition as an audit sees it.')
export class AuditedPartitionType {
  @field(String, 'Its name.') name!: string;
  @field(Int, 'How many assets it has.') assets!: number;
  @field(Int, 'How many groups.') groups!: number;
  @field(Int, 'How many of its assets have leaked.') leaked!: number;
}

@objectType('AuditedLabel', "A label's assets in each partition, in their order.")
class AuditedLabelType {
  @field(String, 'The label.') label!: string;
  @field([Int], 'How many have it.') assets!: number[];
  @field([Int], 'How many of those have leaked.') leaked!: number[];
}

export const AuditedLabelConnection = connectionType('AuditedLabel', AuditedLabelType);

@objectType('Detector', 'A method that gave edges among the audited assets.')
class DetectorType {
  @field(String, 'Its name.') method!: string;
  @field(String, 'Its version.') version!: string;
  @field(EdgeKindEnum, 'The kind of its edges.') kind!: EdgeKind;
  @field(Int, 'How many are confirmed.') confirmed!: number;
  @field(Int, 'How many are pending.') pending!: number;
  @field(Int, 'How many are rejected.') rejected!: number;
  @field(Int, 'How many a person decided.') reviewed!: number;
  @field(Float, 'The lowest score among them.') lowestScore!: number;
}

@objectType('NextStep', 'Something to do after an audit.')
class NextStepType {
  @field([String], 'The arguments to give `unseen`.') args!: string[];
  @field(String, 'What it is for.') purpose!: string;
}

@objectType('Audit', 'What was tested about a split, what was found, and what is still unknown.')
export class AuditType {
  @field(VerdictEnum, 'The conclusion.') verdict!: Verdict;
  @field(String, 'The conclusion in a sentence.') headline!: string;
  @field(Int, 'The revision that was audited.') revision!: number;
  @field(ClaimType, 'What had to be unseen.') claim!: ClaimType;
  @field([OverlapType], 'Only the pairs of partitions that share a group.') overlaps!: OverlapType[];
  @field([String], 'The allowed checks that had something to waive.') waivers!: string[];
  @field([String], 'The checks that failed the audit only because of `failOn`.') failedOn!: string[];
  @field([CoverageType], 'What "clean" can speak for.') coverage!: CoverageType[];
  @field([CheckType], 'Every check.') checks!: CheckType[];
  @field([DetectorType], 'Where the edges came from.') detectors!: DetectorType[];
  @field([NextStepType], 'What to run next.') next!: NextStepType[];
}
