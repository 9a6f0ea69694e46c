import type { Absence, AssetType, ScanState } from '../../model/asset.js';
import type { EdgeKind, Status } from '../../model/edge.js';
import type { OriginType } from '../../model/link.js';
import type { ReviewVerdict } from '../../model/review.js';
import type { Role } from '../../model/role.js';
import { enumType } from '../decorators.js';

export const AssetTypeEnum = enumType<AssetType>('AssetType', 'What an asset is.', {
  IMAGE: 'A picture.',
  VIDEO: 'A whole video file.',
  CLIP: 'A stretch of a video.',
  FRAME: 'One picture of a recording.',
  RECORD: 'A row without pixels.',
});

export const AbsenceEnum = enumType<Absence>('Absence', 'Why an asset is in no dataset now. Its links still join.', {
  MISSING: 'It was delivered once and is gone.',
  REFERENCED: 'It was named as a parent and never delivered.',
});

export const ScanOutcomeEnum = enumType<ScanState['outcome']>('ScanOutcome', 'What the scan made of a file.', {
  CHECKED: 'Its pixels were compared.',
  BLANK: 'It shows nothing, so it matches nothing.',
  UNREADABLE: 'It is damaged or has vanished.',
  UNCHECKED: 'It is of a kind or size that is not decoded.',
});

export const EDGE_KIND_MEANINGS: Record<EdgeKind, string> = {
  IDENTICAL: 'The same bytes or pixels.',
  COPY: 'One picture, edited, cropped or saved again.',
  CONTAINS: 'One holds or overlaps the other. It joins no groups, yet is a leak across a boundary.',
  RELATED: 'Alike, and not shown to be one picture.',
};

export const EdgeKindEnum = enumType('EdgeKind', 'What a similarity edge says.', EDGE_KIND_MEANINGS);

export const StatusEnum = enumType<Status>('Status', 'Whether a link, edge or scene is believed.', {
  CONFIRMED: 'By a rule or a reviewer.',
  PENDING: 'It awaits a review, and joins nothing meanwhile.',
  REJECTED: 'A person took it back.',
});

export const OriginTypeEnum = enumType<OriginType>('OriginType', 'Where a link came from.', {
  FILE: "A row of a table, or another of the dataset's files.",
  PATTERN: 'A pattern that was given for paths.',
  USER: 'A person or an API caller.',
  NAME: 'Inferred from file names.',
  METADATA: "Inferred from a file's metadata.",
  SCAN: 'Inferred from pixels.',
});

export const ReviewVerdictEnum = enumType<ReviewVerdict>('ReviewVerdict', 'What a reviewer decided.', {
  accept: 'The assets belong together.',
  reject: 'They do not.',
  undo: 'Withdraws the verdict before, which leaves the subject as the scan found it.',
});

export const RoleEnum = enumType<Role>('Role', 'What a token allows. Each allows all that the one before does.', {
  reader: 'Queries, without identity keys or previews.',
  reviewer: 'Identity keys, previews, manifests, reviews and corrections of lineage.',
  admin: 'Every other change, and jobs.',
});
