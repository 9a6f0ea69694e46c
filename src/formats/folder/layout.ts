import { groupBy } from '../../model/batches.js';
import { folderOf } from '../../model/file-names.js';
import { usualPartition } from '../../model/partition.js';

/** What a folder's place in the tree says of the files in it. */
export interface FolderMeaning {
  partition?: string;
  label?: string;
}

const NOT_A_CLASS = /^(images?|imgs?|jpegimages|videos?|frames?|data|dataset)$/i;
const WORD_BREAK = /[^\p{L}]+|(?<=\p{Ll})(?=\p{Lu})/u;

/** Whether a folder could be a class, and is not just where pictures are kept. */
export function isClassName(name: string): boolean {
  return !NOT_A_CLASS.test(name);
}

/** The partition that a folder's whole name spells: `Training`, `val2017`, `fold3`. */
function partitionNamed(name: string): string | undefined {
  const fold = /^fold[ _-]?(\d+)$/i.exec(name);
  return fold ? `fold${fold[1]}` : usualPartition(name);
}

/** The one partition that a word of a name spells: `ucf101-train`, `testlist01`, `seg_test`. Not `train_val`. */
export function partitionInName(name: string): string | undefined {
  const words = name.split(WORD_BREAK).map((word) => usualPartition(word.replace(/list$/i, '')));
  const partitions = new Set(words.filter((partition) => partition !== undefined));
  return partitionNamed(name) ?? (partitions.size === 1 ? [...partitions][0] : undefined);
}

/** The partition that the outermost such folder of a file's path spells. The file's own name never counts. */
export function partitionInPath(path: string): string | undefined {
  return folderOf(path).split('/').map(partitionNamed).find(Boolean);
}

/** Whether any folder of a file's path is named after a partition, if only as `seg_train` is. */
export function liesInPartition(path: string): boolean {
  return folderOf(path).split('/').some(partitionInName);
}

/**
 * Reads partitions and labels from the folders that hold the files at `paths`, by folder.
 *
 * The outermost folder that names a partition decides, so `test/train/a.jpg` is a test picture of a train. The label
 * is the first folder below it, as in torchvision, or failing that the first above.
 */
export function readLayout(paths: readonly string[]): Map<string, FolderMeaning> {
  const folders = [...new Set(paths.map(folderOf))];
  const trails = folders.map((folder) => (folder === '' ? [] : folder.split('/')));
  const partitions = findPartitionFolders(trails);
  const wrappers = countSharedFolders(trails);

  const meanings = trails.map((trail): FolderMeaning => {
    const depth = trail.findIndex((_, index) => partitions.has(trail.slice(0, index + 1).join('/')));
    if (depth < 0) {
      return {
        label: partitions.size > 0 ? undefined : trail.slice(Math.min(wrappers, trail.length - 1)).find(isClassName),
      };
    }
    // Archives often unpack as `train/train/cat`.
    const below = trail.slice(trail[depth + 1] === trail[depth] && trail.length > depth + 2 ? depth + 2 : depth + 1);
    const label = below.find(isClassName) ?? trail.slice(wrappers, depth).find(isClassName);
    return { partition: partitions.get(trail.slice(0, depth + 1).join('/')), label };
  });

  const classes = new Set(meanings.map((meaning) => meaning.label));
  meanings.forEach((meaning, index) => {
    if (meaning.partition === undefined) meaning.label ??= trails[index]!.find((name) => classes.has(name));
    meaning.label = meaning.label?.normalize();
  });
  return new Map(folders.map((folder, index) => [folder, meanings[index]!]));
}

/** The partition of each folder that is one, by its path. */
function findPartitionFolders(trails: readonly string[][]): Map<string, string> {
  const found = new Map<string, string>();
  const visit = (below: readonly string[][], depth: number): void => {
    const children = groupBy(
      below.filter((trail) => trail.length > depth),
      (trail) => trail[depth]!,
    );
    // `seg_train` is a partition beside `seg_test`, but `test tubes` alone is a class, and so is `train` beside `bus`.
    const named = countPartitions([...children.keys()]);
    for (const [name, inside] of children) {
      const isLeafAmongClasses = children.size > 1 && inside.every((trail) => trail.length === depth + 1);
      const partition = named > 1 ? partitionInName(name) : isLeafAmongClasses ? undefined : partitionNamed(name);
      // A lone `test_data/` that holds `train/` and `val/` only wraps them.
      const isWrapper = named === 1 && countPartitions(inside.map((trail) => trail[depth + 1] ?? '')) > 1;
      if (partition && !isWrapper) found.set(inside[0]!.slice(0, depth + 1).join('/'), partition);
      else visit(inside, depth + 1);
    }
  };
  visit(trails, 0);
  return found;
}

function countPartitions(names: readonly string[]): number {
  return new Set([...new Set(names)].map(partitionInName).filter(Boolean)).size;
}

/** How many leading folders all files share. Those only wrap the dataset. */
function countSharedFolders(trails: readonly string[][]): number {
  const first = trails[0] ?? [];
  const differing = first.findIndex((name, depth) => trails.some((trail) => trail[depth] !== name));
  return differing < 0 ? first.length : differing;
}
