import { groupBy } from '../../model/batches.js';
import type { DeliveredLink, DeliveredRow } from '../../model/delivery.js';
import { isBlankKey } from '../../model/entity.js';
import { folderOf, nameOf } from '../../model/file-names.js';
import { usualPartition } from '../../model/partition.js';
import { type JsonObject, textOf } from '../annotations/json.js';
import { fieldsReader } from '../annotations/row-fields.js';
import type { DatasetSource } from '../dataset-format.js';
import { parseDate } from '../fields/dates.js';
import type { Table, TableRow } from '../table/table.js';
import { nameIn, objectsIn } from './content.js';
import type { OpenDocument } from './document.js';

const SAMPLE_ROWS = 1_000;

/** The fields of a picture that COCO and its dialects define. Any other is read like a table's column. */
const OWN_FIELDS = new Set(
  'id file_name width height license coco_url flickr_url date_captured datetime video_id video frame_id frame_index seq_num_frames'.split(
    ' ',
  ),
);

/** Gives a picture's row what its entry in a file says of where it came from. */
export type Describer = (row: DeliveredRow, image: JsonObject, index: number) => void;

/** @param all every file of the dataset, to tell whether they number their videos alike. */
export async function describerOf(
  file: OpenDocument,
  all: readonly OpenDocument[],
  source: DatasetSource,
): Promise<Describer> {
  const table = furtherFields(file);
  // Here `source` mostly names a whole dataset, and `category` is nothing beside the annotations.
  const defaults = {
    id: '',
    label: '',
    source: '',
    path: 'file_name',
    ...(table.columns.includes('location') && { site: 'location' }),
  };
  const hasFields = table.columns.length > 1 || (source.options.map && source.options.table === undefined);
  const fields = hasFields ? await fieldsReader(table, source, defaults) : undefined;
  const origin = { type: 'FILE', source: nameOf(file.path) } as const;
  const rivals = all.filter((other) => other !== file && other.document.task === file.document.task);
  const sharedIds = groupBy(
    rivals.flatMap(({ images }) => images),
    ({ video_id }) => textOf(video_id),
  );
  // Roboflow gives every picture the time of the export.
  const knowsTimes = !JSON.stringify(file.document.rest.info ?? '')
    .toLowerCase()
    .includes('roboflow');
  const [onlyLicense, ...otherLicenses] = objectsIn(file.document.rest.licenses);

  return (row, image, index) => {
    const licenseId = image.license ?? (otherLicenses.length === 0 ? onlyLicense?.id : undefined);
    const license = nameIn(file.document, 'licenses', licenseId);
    if (license !== undefined) row.facts.license = license;
    const time = knowsTimes
      ? parseDate(textOf(image.datetime ?? image.date_captured ?? ''), source.options.dateOrder)
      : undefined;
    if (time !== undefined && time !== 'ambiguous') row.facts.capturedAt = time;

    const { name, mayRecur } = recordingOf(file, image, source.collection);
    if (name !== undefined) {
      const frame = Number(image.frame_index ?? image.frame_id ?? NaN);
      const link: DeliveredLink = { kind: 'recording', target: name, origin, ...(frame >= 0 && { detail: { frame } }) };
      row.links = [...(row.links ?? []), link];
      if (mayRecur && sharedIds.has(textOf(image.video_id))) {
        const detail = { reason: 'another annotation file has a video of this number' };
        row.links.push({
          ...link,
          target: `${source.collection}/video ${textOf(image.video_id)}`,
          detail,
          pending: true,
        });
      }
      if (row.onDisk && row.facts.type === 'IMAGE') row.facts.type = 'FRAME';
    }
    fields?.describe(row, rowOf(image, table.columns, index));
    fields?.bad.throwIfAny();
  };
}

/** A video's name, else its folder and number. A bare number holds only in its file, and may recur in another. */
function recordingOf(file: OpenDocument, image: JsonObject, collection: string): { name?: string; mayRecur?: true } {
  const id = image.video_id ?? undefined;
  const video = id === undefined ? undefined : file.videos.get(textOf(id));
  const given = [video?.name, video?.file_name, image.video, Number.isNaN(Number(textOf(id))) ? id : undefined];
  const name = given.find((each) => typeof each === 'string' && !isBlankKey(each));
  if (name !== undefined) return { name: (name as string).normalize() };
  if (id === undefined || isBlankKey(textOf(id)) || Number(id) < 0) return {};
  const folders = folderOf(String(image.file_name).replaceAll('\\', '/')).split('/');
  const folder = folders.filter((each) => !usualPartition(each) && !/^(images?|frames?|\.|)$/i.test(each)).join('/');
  if (folder === '') return { name: `${collection}/${file.path}#${textOf(id)}`, mayRecur: true };
  return { name: `${collection}/${folder}${file.document.framesInVideos ? '' : `#${textOf(id)}`}` };
}

function furtherFields({ path, images }: OpenDocument): Table {
  const names = new Set<string>();
  for (const image of images) {
    for (const name in image) if (!OWN_FIELDS.has(name) && typeof image[name] !== 'object') names.add(name);
  }
  const columns = ['file_name', ...names];
  const rowsOf = (some: readonly JsonObject[]): TableRow[] => some.map((image, index) => rowOf(image, columns, index));
  return {
    file: path,
    columns,
    sample: rowsOf(images.slice(0, SAMPLE_ROWS)),
    async *rows(): AsyncGenerator<TableRow[]> {
      yield rowsOf(images);
    },
  };
}

function rowOf(image: JsonObject, columns: readonly string[], index: number): TableRow {
  return {
    line: index + 1,
    cells: columns.map((name) => (Object.hasOwn(image, name) ? textOf(image[name] ?? '').trim() : '')),
  };
}
