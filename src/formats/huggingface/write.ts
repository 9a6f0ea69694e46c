import { posix } from 'node:path';
import { stringify } from 'yaml';
import { isFootage } from '../../model/asset.js';
import { nameOf } from '../../model/file-names.js';
import type { MetadataRow } from '../annotations/annotation.js';
import type { PlacedAnnotation } from '../annotations/collection-annotations.js';
import { type JsonObject, stringifyJson } from '../annotations/json.js';
import { isSplitField } from '../annotations/row-fields.js';
import { rounded } from '../annotations/shapes.js';
import { configurationsOf } from '../writing/configurations.js';
import { drawingOf, loseParts } from '../writing/drawing.js';
import type { Item, Job } from '../writing/job.js';
import { UniquePaths } from '../writing/names.js';
import { Features } from './features.js';
import { isLinkColumn, isOurGroup } from './metadata.js';

/** Writes a folder and a `metadata.jsonl` for each partition, and a README whose front matter names the splits. */
export async function writeHuggingFace(job: Job): Promise<void> {
  job.requireCopies('A Hugging Face folder');
  const items = job.itemsWithFiles('a Hugging Face folder');
  const rows = new Map(job.partitions.map((partition): [string, JsonObject[]] => [partition, []]));
  const examples = new Examples(job);
  const hasObjects = job.hasObjects();
  const isMultiLabel = items.some(({ asset }) => (asset.labels?.length ?? 0) > 1);
  await job.each(items, async (item) => {
    const annotation = item.annotation();
    const { labels, unlisted } = item.asset;
    if (annotation?.format === 'huggingface') return examples.add(item, annotation);
    const objects = hasObjects ? await objectsOf(job, item, annotation) : undefined;
    if (unlisted || (hasObjects && !objects)) return job.setAside(item);
    if (!objects) job.keepsLabelsOnly(item);
    const label = isMultiLabel ? { labels: labels ?? [] } : labels && { label: labels[0] };
    rows
      .get(item.partition)!
      .push({ file_name: await examples.place(item), ...(objects ? { objects } : label), group: item.group });
  });
  for (const [partition, row] of await examples.rows()) rows.get(partition)!.push(row);

  const features = new Features();
  for (const each of rows.values()) for (const row of each) features.add(row);
  // Every row has every column, since the loader wants the same ones in every split.
  const blank = Object.fromEntries([...features.columns.keys()].map((name) => [name, null]));
  const filled = job.partitions.filter((partition) => rows.get(partition)!.length > 0);
  for (const partition of filled) {
    const lines = rows.get(partition)!.map((row) => stringifyJson({ ...blank, ...row }));
    job.target.writeLines(`${job.folderOf(partition)}/metadata.jsonl`, lines);
  }
  const media = items.every(({ asset }) => isFootage(asset.type)) ? 'video' : 'image';
  job.target.write('README.md', readme(job, filled, features.describe(media)));
}

async function objectsOf(
  job: Job,
  item: Item,
  annotation: PlacedAnnotation | undefined,
): Promise<JsonObject | undefined> {
  const shapes = (await drawingOf(job, item, annotation))?.shapes;
  if (!shapes) return undefined;
  loseParts(job, shapes, ['polygons', 'keypoints', 'difficult', 'crowd']);
  return {
    bbox: shapes.map(({ box }) => box.map((value) => rounded(value, 2))),
    category: shapes.map(({ label }) => label),
  };
}

/** The rows of a Hugging Face source, which may each name several files. They are written once all files have a place. */
class Examples {
  readonly #paths = new UniquePaths();
  /** By partition and source path, the file's name in that partition's folder. */
  readonly #names = new Map<string, string>();
  readonly #rows: { item: Item; root: string; row: MetadataRow }[] = [];

  constructor(private readonly job: Job) {}

  async place(item: Item): Promise<string> {
    const folder = this.job.folderOf(item.partition);
    return posix.relative(
      folder,
      await this.job.place(item, this.#paths.claim(`${folder}/${this.job.nameOf(item)}`, item.asset.id)),
    );
  }

  async add(item: Item, { record, root, path }: PlacedAnnotation & { format: 'huggingface' }): Promise<void> {
    this.#names.set(JSON.stringify([item.partition, root, path]), await this.place(item));
    for (const row of record.rows) {
      if (Object.values(row.files).find(({ sha256 }) => !sha256)?.path === path) this.#rows.push({ item, root, row });
    }
  }

  async rows(): Promise<[partition: string, row: JsonObject][]> {
    const written: [string, JsonObject][] = [];
    for (const { item, root, row } of this.#rows) {
      const names = new Map<unknown, string | undefined>();
      for (const [name, file] of Object.entries(row.files)) names.set(name, await this.#nameOf(item, root, file));
      if ([...names.values()].includes(undefined)) {
        this.job.remark('left out of the metadata, since another of its files is not in that partition.', 'row');
        continue;
      }
      const renamed = (name: unknown): unknown => (typeof name === 'string' ? (names.get(name.trim()) ?? name) : name);
      const cells = Object.entries(row.cells).map(([column, value]) => {
        if (isLinkColumn(column))
          return [column.toLowerCase(), Array.isArray(value) ? value.map(renamed) : renamed(value)];
        return [column, isSplitField(column) ? item.partition : value];
      });
      written.push([
        item.partition,
        { group: item.group, ...Object.fromEntries(cells), ...(isOurGroup(row.cells.group) && { group: item.group }) },
      ]);
    }
    return written;
  }

  async #nameOf(
    { partition }: Item,
    root: string,
    { path, sha256 }: MetadataRow['files'][string],
  ): Promise<string | undefined> {
    const key = JSON.stringify([partition, root, path]);
    if (sha256 !== undefined && !this.#names.has(key)) {
      const folder = this.job.folderOf(partition);
      const placed = this.#paths.claim(`${folder}/masks/${nameOf(path)}`, key);
      await this.job.placeCompanion(root, { path, sha256 }, placed);
      this.#names.set(key, posix.relative(folder, placed));
    }
    return this.#names.get(key);
  }
}

/** Explicit splits, since the loader would otherwise guess them from words in the names of classes and files. */
function readme(job: Job, partitions: readonly string[], features: object[]): string {
  const configs = configurationsOf(partitions).map(({ fold, roles }, i) => ({
    config_name: fold ?? 'default',
    ...(fold && i === 0 && { default: true }),
    data_files: [...roles].map(([role, filling]) => ({
      split: role === 'val' ? 'validation' : role.replace(/\W/g, '_'),
      path: filling.map((partition) => `${job.folderOf(partition)}/**`),
    })),
  }));
  const info = configs.map(({ config_name }) => ({ config_name, features }));
  const matter = stringify(
    { configs, dataset_info: info },
    { version: '1.1', directives: false, aliasDuplicateObjects: false },
  );
  return `---\n${matter}---\n\nAssets of one \`group\` are not independent. \`manifest.jsonl\` gives each asset's lineage and checksum.\n`;
}
