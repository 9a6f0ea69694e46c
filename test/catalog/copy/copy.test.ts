import { existsSync, readdirSync, readFileSync, rmSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, it } from '@jest/globals';
import { stateOf } from '../../../scripts/faults/catalog-state.js';
import { runCommand } from '../../../scripts/faults/run-command.js';
import type { Catalog } from '../../../src/index.js';
import * as unseen from '../../../src/index.js';
import { TOKEN } from '../../../src/model/token.js';
import { openVectorIndex } from '../../../src/stores/open-stores.js';
import { ALL, ENGINE, services } from '../../stores/graph/stores.js';
import { aCatalog } from '../../support/catalogs.js';
import { aCli } from '../../support/cli.js';
import { writeStudy } from '../../support/made-up-study.js';
import { aPhoto, editing } from '../../support/pictures.js';
import { aFolder, scratchPath } from '../../support/scratch.js';
import { writeStudyHistory } from '../../support/study-history.js';

const { copyCatalog } = unseen;
const DEPLOYMENT = services ? 'services' : 'embedded';

async function aSmallCatalog(on?: null) {
  const catalog = await aCatalog(scratchPath(), on);
  await unseen.putAssets(catalog, 'visits', [{ id: 'first' }, { id: 'second' }]);
  return catalog;
}

async function idsIn({ graph }: Catalog) {
  return (await graph.listAssets((await graph.getHead()).number, {}, ALL)).map(({ id }) => id);
}

/** What users can ask of the study, at every revision where they can name one. */
async function answersOf(catalog: Catalog) {
  const revisions = await catalog.graph.listRevisions(ALL);
  const history = [];
  for (const { number: revision } of revisions) {
    history.push([
      await stateOf(catalog, revision),
      await unseen.listGroups(catalog, { revision }),
      await unseen.listClaims(catalog, { revision }),
      await unseen.listSplits(catalog, { revision }),
      await unseen.why(catalog, 'study/train/2.jpg', 'study/test/resaved.jpg', { revision }),
    ]);
  }
  const out = scratchPath();
  await unseen.exportSplit(catalog, 'v1', { format: 'coco', out });
  return {
    revisions,
    history,
    tokens: (await catalog.graph.listRecords(TOKEN)).map(({ body }) => body),
    uses: await unseen.listUses(catalog, 'v1'),
    similar: await unseen.similar(catalog, 'visit-1'),
    exported: filesIn(out).map((path) => [path, readFileSync(join(out, path), 'base64')]),
    fingerprints: filesIn(join(catalog.dir, 'fingerprints')),
  };
}

function filesIn(dir: string) {
  const paths = readdirSync(dir, { recursive: true, encoding: 'utf8' });
  return paths.filter((path) => statSync(join(dir, path)).isFile()).sort();
}

describe(`copy, between SQLite and ${ENGINE}`, () => {
  it('gives the same answers after a backup and after its restore, and the restored catalog can be worked on', async () => {
    const source = await aCatalog();
    await writeStudyHistory(source, scratchPath());
    const [backup, restored] = [scratchPath(), scratchPath()];

    const saved = await aCli(source.dir)('copy', backup, '--json');
    const loaded = await aCli(backup)('copy', restored, '--from', 'embedded', '--to', DEPLOYMENT);

    expect(saved.json).toMatchObject({ deployment: 'embedded', assets: 18, tokens: 1, warnings: [] });
    expect(loaded.stdout).toMatch(/^Copied \d+ revisions, 18 assets and 1 token to /);
    const [answers, catalog] = [await answersOf(source), await aCatalog(restored)];
    expect(await answersOf(await aCatalog(backup, null))).toEqual(answers);
    expect(await answersOf(catalog)).toEqual(answers);
    await unseen.ingest(
      catalog,
      aFolder({
        'late.jpg': await editing(aPhoto(1, 200, 150))
          .flop()
          .jpeg()
          .toBuffer(),
      }),
    );
    expect((await unseen.scan(catalog)).edges.COPY).toBe(1);
    await unseen.putAssets(catalog, 'visits', [{ id: 'withdrawn' }, { id: 'visit-3' }]);
    expect(await idsIn(catalog)).not.toContain('withdrawn');
  }, 600_000);

  it('never overwrites a catalog, a folder of other files, its own folder or a token', async () => {
    const [source, taken, guarded] = [await aSmallCatalog(), await aCatalog(), await aCatalog()];
    await unseen.putAssets(taken, 'other', [{ id: 'kept' }]);
    for (const catalog of [source, guarded]) await unseen.addToken(catalog, 'a-program', 'reader');
    const tokens = await guarded.graph.listRecords(TOKEN);

    for (const dir of [taken.dir, guarded.dir, source.dir, join(source.dir, 'fingerprints', 'backup')]) {
      await expect(copyCatalog(source, dir, { services })).rejects.toMatchObject({ code: 'CATALOG_EXISTS' });
    }
    await expect(copyCatalog(source, aFolder({ 'notes.txt': '' }))).rejects.toMatchObject({ code: 'NOT_A_CATALOG' });

    expect([await idsIn(taken), await idsIn(guarded)]).toEqual([['kept'], []]);
    expect(await guarded.graph.listRecords(TOKEN)).toEqual(tokens);
  });

  it('shows nothing wherever it is killed, and can be run again', async () => {
    const source = await aCatalog(scratchPath(), null);
    await unseen.ingest(source, (await writeStudy(scratchPath(), 4)).root);
    await unseen.putAssets(source, 'visits', [{ id: 'first' }]);
    const copyTo = (dir: string) => ['copy', dir, '--catalog', source.dir, '--from', 'embedded', '--to', DEPLOYMENT];
    const { writes } = await runCommand(copyTo(scratchPath()), process.env);

    for (const share of [0.5, 0.8]) {
      const target = await aCatalog();
      const fault = { atWrite: Math.round(writes * share), strike: (command: any) => command.kill('SIGKILL') };
      expect(await runCommand(copyTo(target.dir), process.env, fault)).toMatchObject({ status: null });
      expect(await target.graph.getHead()).toEqual({ number: 0, nodeCount: 0 });

      expect(await copyCatalog(source, target.dir, { services })).toMatchObject({ revision: 2, warnings: [] });
      expect(await stateOf(target)).toEqual(await stateOf(source));
      expect(existsSync(join(target.dir, 'copying'))).toBe(false);
    }
  });

  /** Runs `work` once, when the copy has read the assets and not yet the rest. */
  function midway({ graph }: Catalog, work: () => Promise<unknown>) {
    const { getLinkVersions } = graph;
    graph.getLinkVersions = async (...args) => {
      graph.getLinkVersions = getLinkVersions;
      await work();
      return getLinkVersions(...args);
    };
  }

  it('holds the revision at which it began, whatever is written meanwhile', async () => {
    const source = await aSmallCatalog();
    midway(source, async () => {
      await unseen.putAssets(source, 'visits', [{ id: 'third' }]);
      await unseen.link(source, [{ from: 'second', to: 'first' }], { by: 'a test' });
    });

    const { dir, revision } = await copyCatalog(source, scratchPath());

    expect(revision).toBe(1);
    expect(await stateOf(await aCatalog(dir, null))).toEqual(await stateOf(source, 1));
  });

  it('holds nothing of what is forgotten meanwhile', async () => {
    const source = await aSmallCatalog();
    midway(source, () => unseen.forget(source, ['second']));

    const { dir } = await copyCatalog(source, scratchPath());

    expect(await stateOf(await aCatalog(dir, null))).toEqual(await stateOf(source));
    expect(readFileSync(join(dir, 'graph.sqlite'), 'latin1')).not.toContain('"second"');
  });

  it('empties an index that an earlier catalog of its name left behind', async () => {
    const [target, space] = [await aCatalog(), { name: 'plane', dimensions: 2 }];
    const indexes = await Promise.all([target, await aCatalog()].map((catalog) => catalog.resource(openVectorIndex)));
    for (const index of indexes) await index.put(space, [{ key: 'stale', vector: Float32Array.of(1, 0) }]);

    await copyCatalog(await aSmallCatalog(null), target.dir, { services });

    expect(await Promise.all(indexes.map((index) => index.count(space)))).toEqual([0, 1]);
  });

  it("warns of annotations and vectors that the source's folder lacks", async () => {
    const source = await aCatalog();
    await unseen.ingest(source, (await writeStudy(scratchPath(), 4)).root);
    await unseen.putVectors(source, [{ id: 'study/train/0.jpg', vector: [1, 0] }], { space: 'plane' });
    for (const name of ['annotations.db', 'embeddings']) rmSync(join(source.dir, name), { recursive: true });

    expect((await copyCatalog(source, scratchPath())).warnings).toEqual([
      expect.stringContaining('The annotations of study'),
      expect.stringContaining('The vectors of plane@1'),
    ]);
  });
});
