// A large COCO file read and written back, and a large manifest. See docs/benchmarks/formats.md.
import { mkdtempSync, readdirSync, rmSync, statSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { parseArgs } from 'node:util';
import { Target } from '../../src/formats/writing/target.js';
import { formatCount } from '../../src/model/phrases.js';
import { seededRandom } from '../../src/model/random.js';
import { writeLineageTable } from './lineage-table.js';
import { printHeading, printRow } from './markdown-table.js';
import { describeMachine, EMBEDDED, measure, UNSEEN } from './measure.js';
import { pythonWith } from './python.js';

const CATEGORIES = 80;
/** As in COCO's own training set: seven objects a picture, of about 25 points each. */
const OBJECTS_PER_PICTURE = 7;
const BYTES_PER_OBJECT = 470;

const { values: options } = parseArgs({
  options: {
    megabytes: { type: 'string', default: '1000' },
    rows: { type: 'string', default: '1000000' },
    only: { type: 'string' },
  },
});
const scratch = mkdtempSync(join(tmpdir(), 'unseen-benchmark-'));
const wants = (part: string): boolean => options.only === undefined || options.only === part;

async function report(name: string, command: readonly string[]): Promise<void> {
  const { seconds, cpuSeconds, peakMb } = await measure(command, EMBEDDED);
  printRow([name, seconds.toFixed(1), cpuSeconds.toFixed(1), formatCount(Math.round(peakMb))]);
}

/** One file without pictures on disk. Its annotations are in no order, so a reader cannot group them as they come. */
function writeCoco(name: string, megabytes: number): string {
  const random = seededRandom(1);
  const upTo = (limit: number): number => Math.floor(random() * limit * 100) / 100;
  const objects = Math.ceil((megabytes * 1e6) / BYTES_PER_OBJECT);
  const pictures = Math.ceil(objects / OBJECTS_PER_PICTURE);
  const file = new Target(scratch).open(name);
  const list = (key: string, length: number, item: (id: number) => object): void => {
    file.write(`,"${key}":[`);
    for (let id = 1; id <= length; id++) file.write(`${id > 1 ? ',' : ''}${JSON.stringify(item(id))}`);
    file.write(']');
  };
  file.write('{"info":{}');
  list('images', pictures, (id) => ({ id, file_name: `${String(id).padStart(12, '0')}.jpg`, width: 640, height: 480 }));
  list('annotations', objects, (id) => ({
    segmentation: [Array.from({ length: 50 }, () => upTo(480))],
    area: upTo(9000),
    iscrowd: 0,
    image_id: 1 + Math.floor(random() * pictures),
    bbox: [upTo(320), upTo(240), upTo(320), upTo(240)],
    category_id: 1 + Math.floor(random() * CATEGORIES),
    id,
  }));
  list('categories', CATEGORIES, (id) => ({ id, name: `class ${id}` }));
  file.write('}');
  file.close();
  const path = join(scratch, name);
  console.log(
    `${formatCount(statSync(path).size)} bytes: ${formatCount(pictures)} pictures, ${formatCount(objects)} objects.`,
  );
  return path;
}

try {
  console.log(describeMachine());
  const coco = wants('coco') || wants('peer') ? writeCoco('instances.json', Number(options.megabytes)) : '';
  printHeading(['Process', 'Seconds', 'CPU seconds', 'Peak MB']);
  if (wants('coco')) {
    const [catalog, out] = [['--catalog', join(scratch, 'coco')], join(scratch, 'coco-out')] as const;
    await report('COCO: `ingest`', [...UNSEEN, 'ingest', coco, ...catalog]);
    await report('COCO: `split`', [...UNSEEN, 'split', 'fresh', ...catalog]);
    await report('COCO: `export --format coco`', [
      ...UNSEEN,
      'export',
      'fresh',
      '--format',
      'coco',
      '--out',
      out,
      ...catalog,
    ]);
    const sizes = readdirSync(join(out, 'annotations')).map((name) => statSync(join(out, 'annotations', name)).size);
    if (sizes.reduce((a, b) => a + b) < statSync(coco).size) throw new Error('The export is smaller than its source.');
  }
  if (wants('peer')) {
    const script = fileURLToPath(new URL('formats-peer.py', import.meta.url));
    await report('COCO: pycocotools and `json.dumps`', [
      pythonWith('formats-peer', ['pycocotools']),
      script,
      coco,
      scratch,
    ]);
  }
  if (wants('manifest')) {
    const [table, catalog] = [join(scratch, 'lineage.csv'), ['--catalog', join(scratch, 'table')]] as const;
    writeLineageTable(table, Number(options.rows));
    await measure([...UNSEEN, 'ingest', table, ...catalog], EMBEDDED);
    await measure([...UNSEEN, 'split', 'fresh', ...catalog], EMBEDDED);
    for (const format of ['manifest', 'csv']) {
      const command = [...UNSEEN, 'export', 'fresh', '--format', format, '--out', join(scratch, format), ...catalog];
      await report(`${formatCount(Number(options.rows))} rows: \`export --format ${format}\``, command);
    }
  }
} finally {
  rmSync(scratch, { recursive: true, force: true });
}
