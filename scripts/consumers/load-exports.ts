// Exports small datasets in every format, and loads each with its real consumer. See docs/export.md.
import { execFileSync } from 'node:child_process';
import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { createSplit, EXPORT_FORMATS, exportSplit, ingest, openCatalog } from '../../src/index.js';
import { anImageFolder, DETECTION_DATASETS } from '../../test/support/datasets.js';
import { pythonWith } from '../benchmarks/python.js';

const CONSUMERS = ['datasets', 'pycocotools', 'ultralytics', 'torchvision', 'mlcroissant'];
const PUBLICATION = {
  license: 'CC0-1.0',
  url: 'https://example.org/pets',
  creator: 'Example',
  published: '2026-01-01',
};

const python = pythonWith('consumers', CONSUMERS);
const scratch = mkdtempSync(join(tmpdir(), 'unseen-consumers-'));
try {
  for (const [source, filesOf] of Object.entries({ ...DETECTION_DATASETS, imagefolder: anImageFolder })) {
    const root = join(scratch, 'sources', source);
    for (const [path, content] of Object.entries(await filesOf())) {
      mkdirSync(dirname(join(root, path)), { recursive: true });
      writeFileSync(join(root, path), content);
    }
    const catalog = await openCatalog({ dir: join(scratch, 'catalogs', source), services: null });
    await ingest(catalog, root);
    await createSplit(catalog, 'plain', { ratios: { train: 50, val: 25, test: 25 } });
    await createSplit(catalog, 'folds', { folds: 3, ratios: { test: 25 } });
    // A class folder cannot hold a picture of both a cat and a dog.
    const formats = EXPORT_FORMATS.filter((each) => each !== 'imagefolder' || source === 'imagefolder');
    for (const format of formats.filter((each) => each !== 'manifest')) {
      for (const split of ['plain', 'folds']) {
        await exportSplit(catalog, split, {
          format,
          out: join(scratch, 'exports', format, `${source}-${split}`),
          ...PUBLICATION,
        });
      }
    }
    await catalog.close();
  }
  const offline = {
    HF_HUB_OFFLINE: '1',
    HF_DATASETS_OFFLINE: '1',
    HF_HUB_DISABLE_TELEMETRY: '1',
    YOLO_OFFLINE: 'true',
    YOLO_AUTOINSTALL: 'false',
  };
  const homes = { HF_HOME: join(scratch, 'hf'), YOLO_CONFIG_DIR: scratch, CROISSANT_CACHE: join(scratch, 'croissant') };
  const script = fileURLToPath(new URL('load-exports.py', import.meta.url));
  execFileSync(python, [script, join(scratch, 'exports')], {
    stdio: 'inherit',
    env: { ...process.env, ...offline, ...homes },
  });
} finally {
  rmSync(scratch, { recursive: true, force: true });
}
