import { listProblems, UserError } from '../../model/errors.js';
import { sortedDistinct } from '../../model/order.js';
import { countOf } from '../../model/phrases.js';
import { placeCompanions } from './companions.js';
import { configurationsOf } from './configurations.js';
import type { Item, Job } from './job.js';
import { folderNamer, safeName, UniquePaths } from './names.js';

/**
 * Writes `partition/class/file`, as torchvision and Keras read it. Without copies, and for each fold, it writes lists
 * of `path<TAB>class`.
 */
export async function writeImageFolder(job: Job): Promise<void> {
  const items = job.itemsWithFiles('an image folder');
  checkOneLabelEach(items);
  const classFolderOf = folderNamer();
  const classes = sortedDistinct(items.flatMap(({ asset }) => asset.labels ?? []));
  for (const label of classes) {
    if (classFolderOf(label) !== label) job.warn(`The class "${label}" is in folders named ${classFolderOf(label)}.`);
  }

  const paths = new UniquePaths(job.headers.some(({ format }) => format === 'companions'));
  const lines = new Map(job.partitions.map((partition): [string, string[]] => [partition, []]));
  await job.each(items, async (item) => {
    const { id, labels: [label] = [], unlisted } = item.asset;
    if (unlisted) return job.setAside(item);
    const annotation = item.annotation();
    const companions = annotation?.format === 'companions' && job.copies ? annotation : undefined;
    if (!companions) job.keepsLabelsOnly(item);
    if (label === undefined && classes.length > 0) job.remark('no label, so they are in no class folder.');
    const inClass = label === undefined ? [] : [classFolderOf(label)];
    // Without a class above them, an unlabelled file's own folders would be read as classes.
    const name = label === undefined && classes.length > 0 ? job.nameOf(item).split('/').at(-1) : job.nameOf(item);
    const path = paths.claim([job.folderOf(item.partition), ...inClass, name].join('/'), id);
    const listed = await job.place(item, path);
    if (companions) await placeCompanions(job, companions, path);
    lines.get(item.partition)!.push([listed, ...inClass].join('\t'));
  });

  // torchvision numbers classes by the folders that it finds, so a missing one would silently shift the rest.
  for (const partition of job.copies ? job.partitions : []) {
    for (const label of classes) job.target.makeFolder(`${job.folderOf(partition)}/${classFolderOf(label)}`);
  }
  for (const { fold, roles } of configurationsOf(job.partitions)) {
    for (const [role, partitions] of fold || !job.copies ? roles : []) {
      const list = safeName(fold ? `${fold}_${role}.txt` : `${job.folderOf(role)}.txt`);
      job.target.writeLines(
        list,
        partitions.flatMap((partition) => lines.get(partition)!),
      );
    }
  }
}

function checkOneLabelEach(items: readonly Item[]): void {
  const several = items.filter(({ asset }) => (asset.labels?.length ?? 0) > 1);
  if (several.length === 0) return;
  throw new UserError(
    'CANNOT_CONVERT',
    listProblems(
      `A class folder gives a file one label, and ${countOf(several.length, 'asset has', 'assets have')} several:`,
      several.slice(0, 3).map(({ asset }) => `${asset.id}: ${asset.labels!.join(', ')}`),
      several.length,
    ),
    'Use --format huggingface or csv, or for boxes yolo, coco or voc.',
  );
}
