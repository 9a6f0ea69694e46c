import { Float, Int } from 'type-graphql';
import type { Role } from '../../model/role.js';
import { field, objectType } from '../decorators.js';
import { connectionType } from '../paging.js';
import { RoleEnum } from './enums.js';

@objectType('Revision', 'One published change to the catalog.')
class RevisionType {
  @field(Int, 'From 1.') number!: number;
  @field(String, 'When, in ISO 8601 and UTC.') at!: string;
  @field(String, 'What happened, in a phrase.') action!: string;
}

export const RevisionConnection = connectionType('Revision', RevisionType);

@objectType('Skipped', 'A file or row that gave no usable asset.')
class SkippedType {
  @field(String, 'The file or row.') path!: string;
  @field(String, 'Why.') reason!: string;
}

export const SkippedConnection = connectionType('Skipped', SkippedType);

@objectType('Collection', 'One delivery or dataset in the catalog.')
export class CollectionType {
  @field(String, 'Unique in the catalog.') name!: string;
  @field(String, 'How it was read: `imagefolder`, `table`, `yolo`, `api` and so on.') format!: string;
  @field([String], 'What the last ingest warned of.') warnings!: string[];
}

@objectType('Viewer', 'Who is asking.')
export class ViewerType {
  @field(String, 'The name on the token, which reviews record. Without tokens, whoever runs the server.') name!: string;
  @field(RoleEnum, 'What they may do. Without tokens, everything.') role!: Role;
}

@objectType('Limits', 'What one request may ask for.')
export class LimitsType {
  @field(Float, 'The size of its body.') bodyBytes!: number;
  @field(Int, "Words and punctuation marks in the query's text. Variables do not count.") tokens!: number;
  @field(Int, 'Fields within fields.') depth!: number;
  @field(Int, 'About how many values the answer could hold.') cost!: number;
  @field(Int, 'The largest `first`.') pageSize!: number;
  @field(Int, 'Items in a list that is sent.') batchSize!: number;
  @field(Int, 'The time that a query may take.') timeMs!: number;
}
