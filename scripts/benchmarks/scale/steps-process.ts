// Runs steps through the library or GraphQL in a process of their own, whose peak memory can then be measured.
// Usage: steps-process.ts library|graphql TABLE CATALOG SECONDS.json STEP...
import { writeFileSync } from 'node:fs';
import { dirname } from 'node:path';
import { serve } from './served.js';
import { pathsOf, STEPS, type Step } from './steps.js';
import { loadUnseen } from './subjects.js';

const [door, table, dir, out, ...names] = process.argv.slice(2) as [string, string, string, string];
const paths = pathsOf(table, dir);

async function timeEach(run: (step: Step) => Promise<unknown>): Promise<void> {
  const seconds: number[] = [];
  for (const name of names) {
    const start = performance.now();
    await run(STEPS.find((step) => step.name === name)!);
    seconds.push((performance.now() - start) / 1000);
  }
  writeFileSync(out, JSON.stringify(seconds));
}

if (door === 'library') {
  const unseen = await loadUnseen();
  const catalog = await unseen.openCatalog({ dir });
  await timeEach((step) => step.library(unseen, catalog, paths)).finally(() => catalog.close());
} else {
  const server = await serve(dir, process.env, dirname(table));
  await timeEach((step) => step.graphql!(server, paths)).finally(server.stop);
}
