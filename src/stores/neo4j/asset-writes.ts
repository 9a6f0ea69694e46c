import { type Asset, collectionsOf } from '../../model/asset.js';
import { facetsOf, facetText, marksOfAssets } from '../facets.js';
import type { Overwrites } from '../graph-store.js';
import { saveMarks } from './blocks.js';
import { Columns } from './columns.js';
import { nameOffset } from './entities.js';
import { matchNode, offsetOf } from './scope.js';
import type { Run } from './server.js';

/*
 * An Asset node holds its first version, and each later one is an AssetVersion node. Reads use only these, which never
 * change: Neo4j has no snapshots, so a reader could see half of an update. The plain properties are for people.
 */

const integer = (value?: number): bigint | undefined => (value === undefined ? undefined : BigInt(Math.round(value)));

/** The latest version as people browse it. */
const PLAIN_FIELDS: Record<string, (asset: Asset) => unknown> = {
  type: ({ type }) => type,
  collection: ({ collection }) => collection,
  collections: (asset) => asset.listings && collectionsOf(asset),
  path: ({ path }) => path,
  labels: ({ labels }) => labels,
  sha256: ({ sha256 }) => sha256,
  absent: ({ absent }) => absent,
  augmented: ({ augmented }) => augmented,
  capturedAt: ({ capturedAt }) => capturedAt,
  annotator: ({ annotator }) => annotator,
  license: ({ license }) => license,
  consent: ({ consent }) => consent,
  width: ({ scan }) => integer(scan?.width),
  height: ({ scan }) => integer(scan?.height),
  attributes: ({ attributes }) => attributes && Object.entries(attributes).map(([name, value]) => `${name}=${value}`),
};

const PLAIN = new Columns(PLAIN_FIELDS).entries;

const VERSION_FIELDS: Record<string, (asset: Asset) => unknown> = {
  record: (asset) => JSON.stringify(asset),
  facets: facetLines,
  sha256Offset: ({ sha256 }) => (sha256 === undefined ? undefined : offsetOf(sha256)),
  contentOffset: ({ contentHash }) => (contentHash === undefined ? undefined : offsetOf(contentHash)),
};

const VERSION = `catalog: $catalog, added: $revision, record: ${Columns.value('record')},
  facets: ${Columns.value('facets')}, sha256Key: $base + toInteger(${Columns.value('sha256Offset')}),
  contentKey: $base + toInteger(${Columns.value('contentOffset')})`;

const NO = Columns.value('no');
const SHOWN = new Columns<Asset>({ ...PLAIN_FIELDS, no: ({ no }) => no });
const CHANGED = new Columns<Asset>({ ...PLAIN_FIELDS, ...VERSION_FIELDS, no: ({ no }) => no });
const NEW = new Columns<Asset>({
  ...PLAIN_FIELDS,
  ...VERSION_FIELDS,
  no: ({ no }) => no,
  id: ({ id }) => id,
  name: ({ id }) => nameOffset('asset', id),
});

/** A facet as it stands in a version's `facets`, where `CONTAINS` can find it and nothing else. */
export function facetLine(field: string, value: string): string {
  return `\n${facetText(field, value).replaceAll('\\', '\\\\').replaceAll('\n', '\\n')}\n`;
}

function facetLines(asset: Asset): string {
  const facets = facetsOf(asset);
  if (asset.scan) facets.push(['recipe', asset.scan.recipe]);
  return facets.map(([field, value]) => facetLine(field, value)).join('');
}

export async function createAssets(run: Run, revision: bigint, assets: readonly Asset[]): Promise<void> {
  // A transaction is atomic, so its first asset tells whether it has arrived before.
  await run(
    `WITH EXISTS { ${matchNode('n', '$first')} } AS isRepeat WHERE NOT isRepeat ${Columns.UNWIND}
      CREATE (:Node:Asset {id: ${Columns.value('id')}, uid: $base + toInteger(${NO}),
        nameKey: $base + toInteger(${Columns.value('name')}), ${PLAIN}, ${VERSION}})`,
    { ...NEW.parametersOf(assets), revision, first: assets[0]!.no },
  );
}

export async function changeAssets(run: Run, revision: bigint, assets: readonly Asset[]): Promise<void> {
  await run(
    `${Columns.UNWIND} ${matchNode('n', NO)}
      WITH i, n, [(n)-[:HAS_VERSION]->(standing) WHERE standing.retired IS NULL | standing] AS previous
      WHERE none(standing IN previous WHERE standing.added = $revision)
      FOREACH (standing IN previous | SET standing.retired = $revision)
      CREATE (n)-[:HAS_VERSION]->(:AssetVersion {${VERSION}})
      SET n += {${PLAIN}, changed: coalesce(n.changed, $revision)}`,
    { ...CHANGED.parametersOf(assets), revision },
  );
  await saveMarks(run, marksOfAssets(assets));
}

/** Removes the versions after revision `at`, given the assets as they were then. */
export async function restoreAssets(run: Run, at: number, assets: readonly Asset[]): Promise<void> {
  await run(
    `${Columns.UNWIND} ${matchNode('n', NO)}
      WITH i, n, [(n)-[:HAS_VERSION]->(version) | version] AS versions
      SET n += {${PLAIN}, changed: CASE WHEN n.changed <= $at THEN n.changed END}
      FOREACH (version IN [kept IN versions WHERE kept.retired > $at] | REMOVE version.retired)
      FOREACH (version IN [undone IN versions WHERE undone.added > $at] | DETACH DELETE version)`,
    { ...SHOWN.parametersOf(assets), at },
  );
}

/** Replaces versions in place. They come oldest first, so the plain properties end as the latest version's. */
export async function overwriteAssets(run: Run, versions: Overwrites['assets']): Promise<void> {
  const assets = versions.map(({ value }) => value);
  await run(
    `${Columns.UNWIND} ${matchNode('n', NO)}
      WITH i, n, [version IN [n] + [(n)-[:HAS_VERSION]->(later) | later] WHERE version.added = $added[i]] AS found
      SET n += {id: ${Columns.value('id')}, nameKey: $base + toInteger(${Columns.value('name')}), ${PLAIN}}
      FOREACH (version IN found | SET version += {${VERSION.replace('$revision', 'version.added')}})`,
    { ...NEW.parametersOf(assets), added: versions.map(({ added }) => added) },
  );
  await saveMarks(run, marksOfAssets(assets));
}
