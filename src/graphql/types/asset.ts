import { Float, ID, Int } from 'type-graphql';
import type { Absence, AssetType as AssetKind, ScanState } from '../../model/asset.js';
import { field, inputType, objectType, optional } from '../decorators.js';
import { connectionType } from '../paging.js';
import { AbsenceEnum, AssetTypeEnum, ScanOutcomeEnum } from './enums.js';

@objectType('Attribute', 'A named value that is no field of its own, such as a column of a table.')
@inputType('AttributeInput', 'A named value that is no field of its own.')
export class AttributeType {
  @field(String, 'Its name.') name!: string;
  @field(String, 'Its value, as text.') value!: string;
}

@objectType('Count', 'How many there are of something.')
export class CountType {
  @field(String, 'What is counted.') name!: string;
  @field(Int, 'How many.') count!: number;
}

export function countsOf(counts: Record<string, number> = {}): CountType[] {
  return Object.entries(counts).map(([name, count]) => ({ name, count }));
}

@objectType('Labelling', "One annotator's labels for an asset.")
export class LabellingType {
  @field(String, 'Who labelled it.') annotator!: string;
  @field([String], 'The labels that they gave.') labels!: string[];
}

@objectType('ScanState', "What the scan made of an asset's present bytes.")
class ScanStateType {
  @field(ScanOutcomeEnum, 'Whether its pixels were compared.') outcome!: ScanState['outcome'];
  @field(String, 'The version of the scan that looked.') recipe!: string;
  @optional(String, 'Why they were not.') reason?: string;
  @optional(Int, 'In pixels, upright.') width?: number;
  @optional(Int, 'In pixels, upright.') height?: number;
  @optional(Float, 'The length of a video.') durationSeconds?: number;
}

@objectType('Asset', 'An image, video, clip, frame, or a record without pixels.')
export class AssetType {
  @field(ID, 'Its `id` field, else `collection/relative/path`.') id!: string;
  @field(AssetTypeEnum, 'What it is.') type!: AssetKind;
  @optional(String, "Relative to its collection's root.") path?: string;
  @optional(Float, 'The size of its file. Null when no file was read.') bytes?: number;
  @optional(String, "The checksum of its file's bytes, or as declared for a record.") sha256?: string;
  @optional(AbsenceEnum, 'Why it is in no dataset now. Null when it is present.') absent?: Absence;
  @optional(String, 'ISO 8601: a date, a local time, or UTC ending in `Z`.') capturedAt?: string;
  @optional(String, 'When it was labelled, written like `capturedAt`.') labelledAt?: string;
  @optional(String, 'Who labelled it.') annotator?: string;
  @optional(String, 'Its licence. Null is unknown, never permitted.') license?: string;
  @optional(String, 'The consent given for it. Null is unknown, never permitted.') consent?: string;
  @optional(ScanStateType, 'Null until it is scanned.') scan?: ScanState;
}

export const AssetConnection = connectionType('Asset', AssetType);

@objectType('AssetVersion', 'An asset as it was for some revisions.')
export class AssetVersionType {
  @field(AssetType, "Its own fields are as they were then. Its links and group are the request's.") asset!: AssetType;
  @field(Int, 'The revision that added this version.') added!: number;
  @optional(Int, 'The revision that replaced it.') retired?: number;
}

@inputType('AssetFilter', 'Every condition that is given must hold.')
export class AssetFilterInput {
  @optional([String], 'Listed by any of these collections.') collections?: string[];
  @optional(Boolean, 'True for present assets only, false for absent ones only.') present?: boolean;
  @optional(AssetTypeEnum, 'Of this type.') type?: AssetKind;
  @optional(String, 'With this label.') label?: string;
  @optional(String, 'Its ID contains this text, in this letter case.') idContains?: string;
  @optional([String], 'With any of these checksums, in lower case.') sha256s?: string[];
}

@inputType('EntityInput', 'An entity of a kind of your own.')
class EntityInput {
  @field(String, 'A lower-case word, such as `lesion`.') kind!: string;
  @field(String, 'Its key.') key!: string;
}

@inputType('AssetInput', "A record, with the fields of a table's row. A blank key (`NA`, `unknown`) joins nothing.")
export class AssetInputType {
  @field(ID, 'Unique in the catalog.') id!: string;
  @optional(String, 'Where its file is. It is only kept: no file is read.') path?: string;
  @optional(String, 'The checksum of its bytes. Assets with the same one are identical.') sha256?: string;
  @optional([String], 'Its labels.') labels?: string[];
  @optional(String, 'Its partition in the split named after the collection.') partition?: string;
  @optional([ID], 'Its parents, which may arrive later.') derivedFrom?: string[];
  @optional(String, 'What was done to the parent, such as `crop`.') operation?: string;
  @optional(String, 'The part of the parent that was taken.') region?: string;
  @optional(Boolean, 'It is an augmented or synthetic variant.') augmented?: boolean;
  @optional(String, 'The key of the original that it comes from.') source?: string;
  @optional(String, 'The key of its recording.') recording?: string;
  @optional(String, 'The key of its session.') session?: string;
  @optional([String], 'The keys of the identities that it depicts.') identities?: string[];
  @optional(String, 'The key of its site.') site?: string;
  @optional(String, 'The key of its device.') device?: string;
  @optional(String, 'The key of whoever supplied it.') contributor?: string;
  @optional([EntityInput], 'Entities of kinds of your own.') entities?: EntityInput[];
  @optional([String], 'Earlier IDs of the asset, or earlier keys of its entities as `kind:key`.') sameAs?: string[];
  @optional(Int, 'Its frame number in its recording or parent.') frame?: number;
  @optional(Float, 'Where it starts in its recording or parent, in seconds.') start?: number;
  @optional(Float, 'Where it ends, in seconds.') end?: number;
  @optional(String, 'When it was captured, such as `2024-03-31` or `2024-03-31T14:05:00Z`.') capturedAt?: string;
  @optional(String, 'When it was labelled.') labelledAt?: string;
  @optional(String, 'Who labelled it.') annotator?: string;
  @optional(String, 'Its licence.') license?: string;
  @optional(String, 'The consent given for it.') consent?: string;
  @optional([AttributeType], 'Anything else.') attributes?: AttributeType[];
}
