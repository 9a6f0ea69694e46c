import assert from 'node:assert/strict';
import { randomUUID } from 'node:crypto';
import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { isDeepStrictEqual } from 'node:util';
import { type Catalog, openCatalog } from '../../src/catalog/core/catalog.js';
import { getSplit } from '../../src/catalog/splits/read-splits.js';
import { verifyExport } from '../../src/catalog/splits/verify-export.js';
import { servicesFromEnvironment } from '../../src/stores/open-stores.js';
import { writeStudy } from '../../test/support/made-up-study.js';
import { stateOf } from './catalog-state.js';
import { type Fault, type Outcome, runCommand } from './run-command.js';

export const STEPS = ['ingest', 'scan', 'review', 'split', 'freeze', 'export'] as const;
export type Step = (typeof STEPS)[number];

/** How a step went when nothing was in its way. */
interface Reference {
  outcome: Outcome;
  /** Before it, and after each revision that it made. */
  states: object[];
}

/** Given how the step goes undisturbed, runs it with whatever faults it likes. */
export type Mishap = (
  step: Step,
  run: (fault: Fault) => Promise<Outcome>,
  undisturbed: Outcome,
) => Promise<Outcome | undefined>;

/**
 * Takes a made-up dataset from ingest to export through the CLI, once undisturbed and then as often as asked with
 * mishaps. After each, the catalog must open and hold what the undisturbed run held at some moment of that step: its
 * last if the command reported success. Running the step again must then end where the undisturbed run did.
 */
export class Drill {
  readonly #references = new Map<Step, Reference>();

  private constructor(
    private readonly dir: string,
    private readonly env: NodeJS.ProcessEnv,
    private readonly study: Awaited<ReturnType<typeof writeStudy>>,
  ) {}

  /** Works in `dir`, on the deployment that `env` names. */
  static async prepare(dir: string, env = process.env): Promise<Drill> {
    const drill = new Drill(dir, env, await writeStudy(dir));
    const catalogDir = join(dir, randomUUID());
    let before = 0;
    for (const step of STEPS) {
      const outcome = await runCommand(await drill.#argumentsOf(step, catalogDir), env);
      assert.equal(outcome.status, 0, outcome.stderr);
      const states: object[] = [];
      await drill.#using(catalogDir, async (catalog) => {
        const { number: head } = await catalog.graph.getHead();
        for (let at = before; at <= head; at++) states.push(await stateOf(catalog, at));
        before = head;
      });
      drill.#references.set(step, { outcome, states });
    }
    return drill;
  }

  /** Takes a new catalog through the steps, up to `last`. Throws where a promise is broken. */
  async run(mishap: Mishap, last: Step = 'export'): Promise<void> {
    const catalogDir = join(this.dir, randomUUID());
    for (const step of STEPS.slice(0, STEPS.indexOf(last) + 1)) {
      const { outcome: undisturbed, states } = this.#references.get(step)!;
      const args = await this.#argumentsOf(step, catalogDir);
      const outcome = await mishap(step, (fault) => runCommand(args, this.env, fault), undisturbed);
      if (outcome && outcome.status !== 0) {
        const state = await this.#using(catalogDir, stateOf);
        assert.ok(
          states.some((each) => isDeepStrictEqual(each, state)),
          `${step} left ${catalogDir} half changed.`,
        );
      }
      // An export appears whole or not at all, and is never written over.
      if (outcome?.status !== 0 && !(step === 'export' && existsSync(outOf(catalogDir)))) {
        const again = await runCommand(args, this.env);
        assert.equal(again.status, 0, `${step} could not be run again: ${again.stderr}`);
      }
      assert.deepEqual(await this.#using(catalogDir, stateOf), states.at(-1));
    }
    if (last !== 'export') return;
    const { frozen } = await this.#using(catalogDir, (catalog) => getSplit(catalog, 'v1'));
    assert.deepEqual((await verifyExport(outOf(catalogDir), { expect: frozen!.checksum })).problems, []);
  }

  async #argumentsOf(step: Step, catalogDir: string): Promise<string[]> {
    const copyEdge = async ({ graph }: Catalog): Promise<string> =>
      (await graph.listEdges((await graph.getHead()).number, { kinds: ['COPY'] }, { limit: 1 }))[0]!.id;
    const own = {
      ingest: [this.study.root, '--table', this.study.table],
      scan: [],
      review: step === 'review' ? [await this.#using(catalogDir, copyEdge), 'accept'] : [],
      split: ['v1', '--ratios', 'train=75,test=25'],
      freeze: ['v1'],
      export: ['v1', '--format', 'coco', '--out', outOf(catalogDir)],
    };
    return [step, ...own[step], '--catalog', catalogDir];
  }

  async #using<Result>(dir: string, work: (catalog: Catalog) => Promise<Result>): Promise<Result> {
    const catalog = await openCatalog({ dir, services: servicesFromEnvironment(this.env) });
    try {
      return await work(catalog);
    } finally {
      await catalog.close();
    }
  }
}

function outOf(catalogDir: string): string {
  return `${catalogDir}-export`;
}
