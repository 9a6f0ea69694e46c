import { UserError } from '../../model/errors.js';

/** A refusal of one item of a batch. */
export interface ItemError {
  /** The item's place in the batch. */
  index: number;
  error: UserError;
}

/** Refuses a whole batch, so that none of it is written. It reads as its first error, and holds them all. */
export class BatchError extends UserError {
  constructor(readonly items: readonly [ItemError, ...ItemError[]]) {
    const [{ error }] = items;
    const more = items.length > 1 ? ` ${items.length - 1} more of the batch cannot be done either.` : '';
    super(error.code, error.message + more, error.remedy);
  }
}

/** Runs `check` on each item and gives the results, or throws a `BatchError` with every refusal. */
export async function checkEach<Item, Result>(
  items: readonly Item[],
  check: (item: Item, index: number) => Result | Promise<Result>,
): Promise<Result[]> {
  const results: Result[] = [];
  const errors: ItemError[] = [];
  for (const [index, item] of items.entries()) {
    try {
      results.push(await check(item, index));
    } catch (error) {
      if (!(error instanceof UserError)) throw error;
      errors.push({ index, error });
    }
  }
  const [first, ...rest] = errors;
  if (first) throw new BatchError([first, ...rest]);
  return results;
}
