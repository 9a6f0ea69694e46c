import { valueFor } from '../../model/batches.js';
import { extensionOf, nameOf, withoutExtension } from '../../model/file-names.js';
import { isFold } from '../../model/partition.js';
import type { VocRecord } from '../annotations/annotation.js';
import { bytesOf } from '../annotations/verbatim.js';
import { configurationsOf } from '../writing/configurations.js';
import { classesOf, drawingOf, loseParts, nothingToConvertError } from '../writing/drawing.js';
import type { Item, Job } from '../writing/job.js';
import { folderNamer, safeName, UniquePaths } from '../writing/names.js';
import { vocXml, withFilename } from './xml.js';

interface Listed extends Pick<VocRecord, 'flags'> {
  id: string;
  partition: string;
  hasMasks: boolean;
}

/** Writes the devkit's layout. XML files from VOC keep their bytes, unless their picture had to be renamed. */
export async function writeVoc(job: Job): Promise<void> {
  job.requireCopies('Pascal VOC');
  const classes = job.hasObjects() ? undefined : classesOf(job);
  const paths = new UniquePaths(true);
  const listed: Listed[] = [];
  const ids = new Map<string, string>();
  await job.each(job.items, async (item) => {
    const { asset, partition } = item;
    // A picture in two partitions of an imported split is one file in two lists.
    if (ids.has(asset.id)) return void listed.push({ ...listed.at(-1)!, partition });
    const annotation = item.annotation();
    const name = paths.claim(job.nameOf(item), asset.id);
    const record = annotation?.format === 'voc' ? annotation.record : await convert(job, item, name, classes);
    if (!record) return job.setAside(item);
    const id = withoutExtension(name);
    await job.place(item, `JPEGImages/${name}`);
    if (extensionOf(name) !== 'jpg') job.remark('not named .jpg, which some VOC loaders assume.');
    const isRenamed = annotation?.format === 'voc' && nameOf(name) !== nameOf(annotation.path);
    if (record.xml !== undefined)
      job.target.write(
        `Annotations/${id}.xml`,
        bytesOf(isRenamed ? withFilename(record.xml, nameOf(name)) : record.xml),
      );
    for (const [folder, mask] of Object.entries(record.masks ?? {})) {
      await job.placeCompanion(annotation!.root, mask, `${safeName(folder)}/${id}.${extensionOf(mask.path)}`);
    }
    ids.set(asset.id, id);
    listed.push({ id, partition, hasMasks: record.masks !== undefined, flags: record.flags });
  });
  if (listed.length === 0) throw nothingToConvertError('Pascal VOC');
  writeLists(job, listed);
}

/** A split of classes becomes VOC's classification task: a flag for each class, and no XML. */
async function convert(
  job: Job,
  item: Item,
  name: string,
  classes: string[] | undefined,
): Promise<VocRecord | undefined> {
  const { labels, path } = item.asset;
  if (path === undefined) return undefined;
  if (classes) {
    job.keepsLabelsOnly(item);
    if (classes.length > 0 && !labels) return undefined;
    return { flags: Object.fromEntries(classes.map((label) => [label, labels!.includes(label) ? 1 : -1])) };
  }
  const drawing = await drawingOf(job, item, item.annotation());
  if (drawing) loseParts(job, drawing.shapes, ['polygons', 'keypoints']);
  return drawing && { xml: vocXml(nameOf(name), drawing.size, drawing.shapes) };
}

function writeLists(job: Job, listed: readonly Listed[]): void {
  const lists = new Map(job.partitions.map((partition) => [job.folderOf(partition), [partition]]));
  if (lists.has('train')) lists.set('trainval', ['train', 'val']);
  for (const { fold, roles } of configurationsOf(job.partitions)) {
    for (const role of fold ? ['train', 'val'] : []) lists.set(`${fold}_${role}`, roles.get(role)!);
  }
  const fileNameOf = folderNamer();
  for (const [name, partitions] of lists) {
    const members = listed.filter(({ partition }) => partitions.includes(partition));
    const idsOf = (some: readonly Listed[]): Set<string> => new Set(some.map(({ id }) => id));
    job.target.writeLines(`ImageSets/Main/${name}.txt`, idsOf(members));
    const masked = members.filter(({ hasMasks }) => hasMasks);
    if (masked.length > 0) job.target.writeLines(`ImageSets/Segmentation/${name}.txt`, idsOf(masked));
    const byClass = new Map<string, string[]>();
    for (const { id, flags = {} } of isFold(name.split('_')[0]!) && !isFold(name) ? [] : members) {
      for (const [label, flag] of Object.entries(flags))
        valueFor(byClass, label, () => []).push(`${id} ${String(flag).padStart(2)}`);
    }
    for (const [label, lines] of byClass)
      job.target.writeLines(`ImageSets/Main/${fileNameOf(label)}_${name}.txt`, lines);
  }
}
