import { isEntityKind } from '../../model/entity.js';
import { UserError } from '../../model/errors.js';

/** Each field with its usual spellings, likeliest first. Case, spaces and punctuation do not count. */
const SPELLINGS = {
  id: 'asset_id image_id img_id record_id file_id photo_id uid uuid',
  path:
    'file_path file_name image_path img_path relative_path rel_path file image_file image_file_name image_name ' +
    'img_name video_path video_file fname',
  label: 'labels class class_name category category_name target diagnosis class_label classes class_id label_id',
  split: 'partition subset set data_split dataset_split split_name fold',
  derived_from:
    'parent parent_id parent_path derived_from_id original_id original_image source_image ' +
    'parent_image parent_image_id parent_file original_image_id source_image_id augmented_from',
  operation: 'transform transformation',
  region: 'crop_box',
  augmented: 'is_augmented',
  source: 'source_id',
  recording: 'recording_id video_id sequence_id seq_id video video_name',
  session: 'session_id shoot shoot_id',
  identity:
    'identity_id patient_id patient subject_id subject person_id person participant_id participant individual_id ' +
    'patient_no patient_number patient_uid mrn subject_no subject_number subj_id animal_id lesion_id specimen_id slide_id',
  site: 'site_id hospital hospital_id location_id',
  device: 'device_id camera_id camera scanner scanner_id',
  contributor: 'contributor_id photographer photographer_id uploader uploader_id',
  same_as: '',
  frame: 'frame_index frame_idx frame_number frame_num frame_no',
  start: 'start_s start_sec start_seconds',
  end: 'end_s end_sec end_seconds',
  captured_at: 'capture_time capture_date date_captured taken_at date_taken acquisition_date timestamp datetime date',
  labelled_at: 'labeled_at annotated_at label_date',
  annotator: 'annotator_id labeller labeler rater rater_id',
  license: 'licence',
  consent: '',
  sha256: '',
};

/** A column's or a placeholder's meaning. */
export type Field = keyof typeof SPELLINGS | `entity:${string}`;

export const FIELDS = Object.keys(SPELLINGS) as (keyof typeof SPELLINGS)[];

/** `Patient ID`, `patient_id` and `patientId` all give `patientid`. */
export function spellingKey(name: string): string {
  return name
    .normalize()
    .toLowerCase()
    .replace(/[^\p{L}\p{N}]/gu, '');
}

const BY_SPELLING = new Map(
  FIELDS.flatMap((field) =>
    [field, ...SPELLINGS[field].split(' ').filter(Boolean)].map(
      (name, rank) => [spellingKey(name), { field, rank }] as const,
    ),
  ),
);

/** The field that a name usually means. `rank` is 0 for the field's own name, and higher for less likely spellings. */
export function fieldSpelt(name: string): { field: Field; rank: number } | undefined {
  const kind = /^entity\s*:(.*)$/i.exec(name.trim())?.[1]?.trim().toLowerCase().replace(/[ -]+/g, '_');
  if (kind === undefined) return BY_SPELLING.get(spellingKey(name));
  return isEntityKind(kind) ? { field: `entity:${kind}`, rank: 0 } : undefined;
}

/** The field that a user named in `where`, such as `--map patient=pid`. */
export function parseField(name: string, where: string): Field {
  const field = fieldSpelt(name)?.field;
  if (field) return field;
  throw new UserError(
    'UNKNOWN_FIELD',
    `${JSON.stringify(name)} in ${where} is not a field.`,
    `Use one of ${FIELDS.join(', ')}, or entity:KIND with a lower-case word of your own.`,
  );
}
