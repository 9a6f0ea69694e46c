import { readdirSync, readFileSync, rmSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, it } from '@jest/globals';
import type { Catalog } from '../../../src/catalog/core/catalog.js';
import { loadSnapshot } from '../../../src/catalog/core/snapshot.js';
import { viewOf } from '../../../src/catalog/core/view.js';
import { resolveClaim } from '../../../src/catalog/grouping/claims.js';
import { membershipAt } from '../../../src/catalog/grouping/membership.js';
import { withSpaceVectors } from '../../../src/catalog/similarity/space-vectors.js';
import { ensureSpace } from '../../../src/catalog/similarity/spaces.js';
import { loadSplitContents } from '../../../src/catalog/splits/contents.js';
import { manifestHeader } from '../../../src/catalog/splits/manifest.js';
import {
  auditPath,
  auditSplit,
  createSplit,
  forget,
  freezeSplit,
  getSplit,
  ingest,
  link,
  setLabelGuide,
  why,
} from '../../../src/index.js';
import { COLLECTION } from '../../../src/model/collection.js';
import { sha256 } from '../../../src/model/digest.js';
import { groupId } from '../../../src/model/group.js';
import { LABEL_GUIDE } from '../../../src/model/label-guide.js';
import { aCatalog } from '../../support/catalogs.js';
import { aPhoto, asPng } from '../../support/pictures.js';
import { aFile, aFolder, writeFiles } from '../../support/scratch.js';

const photos = await Promise.all([1, 2, 3, 4, 5, 6].map((seed) => asPng(aPhoto(seed, 64, 48))));
// A checksum is also the key of its picture in the fingerprint cache and the vector index.
const SECRETS = ['zelda', 'Hyrule', 'rare-disease', sha256(photos[0]!), sha256(photos[1]!)];

const HEADER = 'path,identity,session,label,town';
const OTHERS = ['train/c.png,P2,s2,common,Bath', 'test/d.png,P3,s3,common,York', 'train/e.png,P4,s4,common,Hull'];
const tableOf = (...rows: string[]) => aFile('table.csv', [HEADER, ...rows, ...OTHERS].join('\n'));

async function aClinic() {
  const names = ['train/a-zelda.png', 'train/b-zelda.png', 'train/c.png', 'test/d.png', 'train/e.png'];
  const folder = aFolder({ ...Object.fromEntries(names.map((name, i) => [name, photos[i]!])), 'zelda.txt': 'notes' });
  const table = tableOf(
    'train/a-zelda.png,zelda,zelda-visit,rare-disease,Hyrule',
    'train/b-zelda.png,zelda,s2,common,Hyrule',
  );
  const catalog = await aCatalog();
  await auditPath(catalog, folder, { table });
  return { catalog, folder };
}

/** All that the graph gives at every revision, and every byte of the catalog's folder with its file names. */
async function everythingIn(catalog: Catalog) {
  const parts: string[] = [];
  for (let at = (await viewOf(catalog)).at; at > 0; at--) {
    const view = await viewOf(catalog, at);
    const links = await view.graph.getLinks(at, { nodes: [...Array(view.nodeCount).keys()], direction: 'out' });
    const documents = [await view.graph.listDocuments(at, COLLECTION), await view.graph.listDocuments(at, LABEL_GUIDE)];
    parts.push(JSON.stringify([await loadSnapshot(view), links, documents]));
  }
  for (const name of readdirSync(catalog.dir, { recursive: true }) as string[]) {
    const path = join(catalog.dir, name);
    if (statSync(path).isFile()) parts.push(name.replaceAll('/', ''), readFileSync(path, 'latin1'));
  }
  return parts.join('\n');
}

async function secretsIn(catalog: Catalog) {
  const everything = await everythingIn(catalog);
  return SECRETS.filter((secret) => everything.includes(secret));
}

describe('forget', () => {
  it("erases an identity's keys, names, attributes, fingerprints and vectors, from history too", async () => {
    const { catalog } = await aClinic();
    const id = 'data/train/a-zelda.png';
    await link(
      catalog,
      [
        { from: 'data/train/e.png', to: 'session:s2', reason: 'same room' },
        { from: id, to: 'site:x', reason: 'zelda said so' },
      ],
      { by: 'me' },
    );
    await setLabelGuide(catalog, 'guide', { classes: [{ name: 'common', definition: 'usual', anchors: [id] }] });
    const space = await ensureSpace(catalog, { name: 'mine', version: '1', source: 'SUPPLIED', dimensions: 2 });
    const assets = (await loadSnapshot(await viewOf(catalog))).assets.filter((asset) => asset !== undefined);
    await withSpaceVectors(catalog, space, async (vectors) => {
      await vectors.put(
        assets.map((asset) => ({ id: asset.id, sha256: asset.sha256!, vector: Float32Array.of(1, asset.no) })),
      );
      await vectors.updateIndex();
    });
    expect(await secretsIn(catalog)).toEqual(SECRETS);

    const result = await forget(catalog, ['identity:zelda']);

    expect(result).toMatchObject({
      assets: [id, 'data/train/b-zelda.png'],
      entities: ['identity:zelda', 'session:zelda-visit'],
    });
    expect(await secretsIn(catalog)).toEqual([]);
    expect(await everythingIn(catalog)).toContain('same room');
    const held = await withSpaceVectors(catalog, space, (vectors) => vectors.get(assets));
    expect(assets.filter((_, i) => held[i]).map(({ path }) => path)).toEqual([
      'test/d.png',
      'train/c.png',
      'train/e.png',
    ]);
  });

  it('keeps the groups that it held together, through later ingests too', async () => {
    const catalog = await aCatalog();
    const table = aFile('crops.csv', 'id,split,derived_from\na-zelda,,\nleft,train,a-zelda\nright,test,a-zelda');
    await ingest(catalog, table);
    const cached = async () => {
      const view = await viewOf(catalog);
      return (await (await membershipAt(view, await resolveClaim(view))).ofIds(['left']))[0]?.groupId;
    };
    expect(await cached()).toBe(groupId('a-zelda'));

    expect(await forget(catalog, ['a-zelda'])).toMatchObject({ assets: ['a-zelda'], relatives: ['left', 'right'] });

    for (const audit of [await auditSplit(catalog, 'crops'), await auditPath(catalog, table)]) {
      expect(audit.leaked).toEqual([{ id: 'right', partition: 'test' }]);
    }
    const { steps, groupOfA } = await why(catalog, 'left', 'right');
    expect(steps.map(({ to }) => to.id)).toEqual([expect.stringMatching(/^forgotten-[0-9a-f]{24}$/), 'right']);
    expect([groupOfA, await cached()]).toEqual([groupId(steps[0]!.to.id), groupId(steps[0]!.to.id)]);
    expect(await secretsIn(catalog)).toEqual([]);
  });

  it('is not undone by the same files, renamed files or new pictures of the identity', async () => {
    const { catalog, folder } = await aClinic();
    await forget(catalog, ['identity:zelda']);
    writeFiles(folder, { 'test/renamed.png': photos[0]!, 'test/new.png': photos[5]! });

    const audit = await auditPath(catalog, folder, { table: tableOf('test/new.png,zelda,s9,rare-disease,Hyrule') });

    expect(audit).toMatchObject({ verdict: 'unresolved', partitions: { train: 2, test: 1 } });
    expect(audit.skipped).toContainEqual(
      expect.objectContaining({ reason: expect.stringContaining('4 forgotten assets') }),
    );
    expect(await secretsIn(catalog)).toEqual([]);

    for (const name of ['train/a-zelda.png', 'train/b-zelda.png', 'test/renamed.png', 'test/new.png', 'zelda.txt'])
      rmSync(join(folder, name));
    expect((await auditPath(catalog, folder, { table: tableOf() })).verdict).toBe('clean');
  });

  it('leaves a frozen split its checksums and marks it redacted, but not one that it does not touch', async () => {
    const catalog = await aCatalog();
    for (const name of ['ours', 'theirs']) {
      const rows = Array.from({ length: 10 }, (_, i) => `${name}${i},${name}-P${i}`);
      await ingest(catalog, aFile(`${name}.csv`, ['id,identity', ...rows].join('\n')));
      await createSplit(catalog, `${name}-v`, { collections: [name] });
      await freezeSplit(catalog, `${name}-v`);
    }
    const { frozen } = await getSplit(catalog, 'ours-v');

    expect((await forget(catalog, ['identity:ours-P3'])).splits).toEqual(['ours-v@1']);

    expect(await getSplit(catalog, 'ours-v')).toMatchObject({ frozen: { ...frozen }, redacted: true });
    expect(await manifestHeader(await loadSplitContents(catalog, 'ours-v'))).toMatchObject({
      redactedFrom: frozen!.checksum,
      assets: 10,
    });
    expect((await getSplit(catalog, 'theirs-v')).redacted).toBeUndefined();
  });

  it('takes identical files along, but not other records with a blank picture', async () => {
    const blank = await asPng({ ...aPhoto(1, 16, 16), data: new Uint8Array(16 * 16 * 3) });
    const folder = aFolder({
      'train/a.png': photos[0]!,
      'test/a.png': photos[0]!,
      'train/x.png': blank,
      'test/y.png': blank,
      'train/z.png': photos[1]!,
    });
    const catalog = await aCatalog();
    await auditPath(catalog, folder);

    const { assets } = await forget(catalog, ['data/train/a.png', 'data/train/x.png']);

    expect(assets).toEqual(['data/test/a.png', 'data/train/a.png', 'data/train/x.png']);
    expect((await ingest(catalog, folder)).partitions).toEqual({ train: 1, test: 1 });
  });

  it('changes nothing in a dry run or when one name is unknown, and can be repeated', async () => {
    const { catalog } = await aClinic();
    const { at } = await viewOf(catalog);

    expect((await forget(catalog, ['identity:zelda'], { dryRun: true })).assets).toHaveLength(2);
    await expect(forget(catalog, ['identity:zelda', 'identity:nobody'])).rejects.toMatchObject({
      code: 'UNKNOWN_ASSET',
    });
    expect((await viewOf(catalog)).at).toBe(at);

    await forget(catalog, ['identity:zelda']);
    expect((await forget(catalog, ['identity:zelda'])).assets).toEqual([
      expect.stringMatching(/^forgotten-/),
      expect.stringMatching(/^forgotten-/),
    ]);
  });
});
