import { Float, ID, Int } from 'type-graphql';
import type { Verdict } from '../../model/audit.js';
import type { JobKind, JobState } from '../../model/job.js';
import { enumType, field, inputType, objectType, optional } from '../decorators.js';
import { connectionType } from '../paging.js';
import { UserErrorType } from '../payload.js';
import { VerdictEnum } from './audit.js';

const JobKindEnum = enumType<JobKind>('JobKind', 'What a job does.', {
  ingest: 'Reads a folder, dataset or table.',
  scan: 'Fingerprints what is new, and finds similarity edges.',
  split: 'Scans, and makes a draft split.',
  audit: 'Scans, and audits a split.',
});

export const JobStateEnum = enumType<JobState>('JobState', 'Where a job is.', {
  QUEUED: 'It waits for the jobs before it, or to be tried again.',
  RUNNING: 'A server is working on it.',
  SUCCEEDED: 'It has a `result`.',
  FAILED: 'It has an `error`.',
  CANCELLED: 'It was stopped. What it had published stays.',
});

@objectType('Progress', 'How far a job has come in its present stage.')
class ProgressType {
  @field(String, 'The stage, as a phrase.') stage!: string;
  @field(Float, 'How many items are done.') done!: number;
  @optional(Float, 'How many there are. Null while that is unknown.') total?: number;
}

@objectType('JobResult', 'What a job did.')
class JobResultType {
  @field(String, 'In a sentence.') summary!: string;
  @field(Int, 'The revision that it left, or audited. Read the detail there with `@at`.') revision!: number;
  @optional(ID, 'The split that it made or audited, as `name@version`.') split?: string;
  @optional(VerdictEnum, "An audit's verdict.") verdict?: Verdict;
}

@objectType('Job', 'Long work that the server does. A job is as it is now, whatever revision the request reads.')
export class JobType {
  @field(ID, 'Its ID.') id!: string;
  @field(JobKindEnum, 'What it does.') kind!: JobKind;
  @optional(String, 'The path or split that it is about.') subject?: string;
  @field(JobStateEnum, 'Where it is.') state!: JobState;
  @field(String, 'Who started it.') createdBy!: string;
  @field(String, 'When it was queued, in ISO 8601 and UTC.') createdAt!: string;
  @optional(String, 'When it last began to run.') startedAt?: string;
  @optional(String, 'When it finished.') finishedAt?: string;
  @field(Boolean, 'Someone has asked for it to stop.') cancelRequested!: boolean;
  @optional(ProgressType, 'Null until it reports some, and once it has succeeded.') progress?: ProgressType;
  @optional(JobResultType, 'Null until it has succeeded.') result?: JobResultType;
  @optional(UserErrorType, 'Why it failed or, while it is queued, why it will be tried again.') error?: UserErrorType;
}

export const JobConnection = connectionType('Job', JobType);

const DateOrderEnum = enumType<'dmy' | 'mdy'>('DateOrder', 'How to read a date such as 01/02/2024.', {
  dmy: 'The day first.',
  mdy: 'The month first.',
});

@inputType('ColumnMappingInput', 'The column that a field is read from.')
class ColumnMappingInput {
  @field(String, 'A field, such as `identity` or `entity:lesion`.') field!: string;
  @field(String, "The column's name.") column!: string;
}

@inputType('IngestInput', 'How to read a dataset. A collection remembers these for its next ingest.')
export class IngestInput {
  @optional(String, "By default the folder's name, or the file's without its extension.") collection?: string;
  @optional(String, 'A table under a media root whose rows add fields to the files.') table?: string;
  @optional([ColumnMappingInput], 'Columns that are not recognised by their names.') map?: ColumnMappingInput[];
  @optional([String], 'Fields in paths, such as `{split}/{label}/{identity}_{*}.png`.') patterns?: string[];
  @optional([String], 'Records without pixels are identical where these cells are equal.') content?: string[];
  @optional(DateOrderEnum, 'For dates that could be read either way.') dateOrder?: 'dmy' | 'mdy';
  @optional([String], 'Entity kinds whose keys hold only inside this collection.') scope?: string[];
  @optional(Boolean, 'False turns off lineage inferred from names and metadata.') infer?: boolean;
  @optional(Boolean, 'Forgets the options of earlier ingests.') reset?: boolean;
}
