import { commandLine } from '../../model/command-line.js';
import { UserError } from '../../model/errors.js';
import type { Catalog } from '../core/catalog.js';
import { createSplit } from '../splits/create-split.js';
import type { SplitOptions } from '../splits/split-options.js';

/** Another way to a clean copy: the arguments that ask for it, and the split that they make. */
interface Way {
  purpose: string;
  args: string[];
  options: SplitOptions;
}

/** The refusal, with the command for the first way that works. A repair that halves a partition does not count. */
export async function withTriedRemedy(
  catalog: Catalog,
  refusal: UserError,
  ways: readonly Way[],
  commandArgs: readonly string[],
): Promise<UserError> {
  let obstacle = refusal;
  for (const { purpose, args, options } of ways) {
    try {
      const { split, before } = await createSplit(catalog, 'trial', { ...options, dryRun: true, scan: false });
      const sizeOf = (name: string): number => split.partitions.find((each) => each.name === name)?.assets ?? 0;
      if (before?.partitions.some(({ name, assets }) => sizeOf(name) < assets / 2)) continue;
      return new UserError(refusal.code, refusal.message, `${purpose}:\n  ${commandLine([...commandArgs, ...args])}`);
    } catch (error) {
      if (!(error instanceof UserError)) throw error;
      obstacle = error;
    }
  }
  return new UserError(
    refusal.code,
    `${refusal.message} Nor can a fresh split be made: ${obstacle.message}`,
    `Make one with \`unseen split NAME\`, and write it with \`unseen export NAME\`. ${obstacle.remedy}`,
  );
}
