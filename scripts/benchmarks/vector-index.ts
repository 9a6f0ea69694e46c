// Times the embedded vector index on made-up vectors, shaped as the scan's and a model's are.
// Usage: tsx scripts/benchmarks/vector-index.ts [SIZE...]
import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { batchesOf } from '../../src/model/batches.js';
import { openVectorIndex } from '../../src/stores/open-stores.js';
import type { Space, VectorOf } from '../../src/stores/vector-index.js';
import { seeded } from '../../test/support/pictures.js';
import { vectorMaker } from '../../test/support/vectors.js';

const QUERIES = 2_000;
const BATCH = 2_000;
const SMALL_DELIVERY = 20;

interface Workload {
  space: Space;
  minScore: number;
  vector(): VectorOf<Space>;
  /** A query that should find the vector. */
  copyOf(vector: never): VectorOf<Space>;
}

const random = seeded(1);
const someWords = (count: number): Uint32Array => new Uint32Array(count).map(() => random() * 2 ** 27);

/** The variance falls with the dimension's number, as in a DCT or the principal components of an embedding. */
function denseWorkload(name: string, dimensions: number, crowding: number): Workload {
  const make = vectorMaker(dimensions);
  const shaped = (): Float32Array => make.any().map((value, i) => value / (1 + i) ** 0.3);
  const centre = shaped().map((value) => value * crowding);
  const plus = (base: Float32Array, scale: number): Float32Array =>
    shaped().map((value, i) => base[i]! + scale * value);
  return {
    space: { name, dimensions },
    minScore: 0.7,
    vector: () => plus(centre, 1),
    copyOf: (each) => plus(each, 0.5),
  };
}

function sparseWorkload(name: string, templateWords: number): Workload {
  const template = someWords(templateWords);
  const withStart = (start: Uint32Array, length: number): VectorOf<Space> => {
    const words = someWords(length);
    words.set(start);
    return { words };
  };
  return {
    space: { name, dimensions: 'sparse' },
    minScore: 2,
    vector: () => withStart(template, 160),
    copyOf: ({ words }: { words: Uint32Array }) => withStart(words.subarray(0, templateWords + 8), 2_560),
  };
}

async function cpuMicroseconds(work: () => Promise<unknown>): Promise<number> {
  const before = process.cpuUsage();
  await work();
  const { user, system } = process.cpuUsage(before);
  return user + system;
}

async function measure({ space, minScore, vector, copyOf }: Workload, size: number): Promise<object> {
  const location = { dir: mkdtempSync(join(tmpdir(), 'unseen-bench-')), services: null };
  const search = { limit: 16, minScore };
  const entries = Array.from({ length: size }, (_, i) => ({ key: `k${i}`, vector: vector() }));
  const targets = Array.from({ length: QUERIES }, () => entries[Math.floor(random() * size)]!);
  const queries = targets.map((target) => copyOf(target.vector as never));
  let index = await openVectorIndex(location);
  const add = await cpuMicroseconds(async () => {
    for (const batch of batchesOf(entries, BATCH)) {
      await index.put(space, batch);
      await index.search(space, [], search);
    }
  });
  let found = 0;
  const query = await cpuMicroseconds(async () => {
    const results = await index.search(space, queries, search);
    found = results.filter((matches, i) => matches.some(({ key }) => key === targets[i]!.key)).length;
  });
  await index.close();
  const delivery = Array.from({ length: SMALL_DELIVERY }, (_, i) => ({ key: `new${i}`, vector: vector() }));
  const reopen = await cpuMicroseconds(async () => {
    index = await openVectorIndex(location);
    await index.put(space, delivery);
    await index.search(space, queries.slice(0, SMALL_DELIVERY), search);
    await index.close();
  });
  rmSync(location.dir, { recursive: true });
  return {
    space: space.name,
    size,
    'add µs': Math.round(add / size),
    'query µs': Math.round(query / QUERIES),
    'copies found %': (100 * found) / QUERIES,
    'small delivery ms': Math.round(reopen / 1000),
  };
}

const workloads = [
  denseWorkload('dense 64', 64, 0),
  denseWorkload('dense 64, look-alikes', 64, 4),
  sparseWorkload('sparse', 0),
  sparseWorkload('sparse, one template', 120),
  denseWorkload('dense 384', 384, 0),
].filter(({ space }) => space.name.startsWith(process.env.ONLY ?? ''));
const sizes = process.argv.length > 2 ? process.argv.slice(2).map(Number) : [6_000, 60_000];
const rows = [];
for (const workload of workloads) for (const size of sizes) rows.push(await measure(workload, size));
console.table(rows);
