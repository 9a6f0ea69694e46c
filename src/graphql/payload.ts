import { Int } from 'type-graphql';
import { BatchError } from '../catalog/core/refusals.js';
import { UserError } from '../model/errors.js';
import type { RequestContext } from './context.js';
import { field, objectType, optional } from './decorators.js';
import { isOutage } from './errors.js';

@objectType('UserError', 'Why a mutation was refused.')
export class UserErrorType {
  @field(String, 'Stable, for programs to match on, such as `UNKNOWN_ASSET`.') code!: string;
  @field(String, 'What is wrong.') message!: string;
  @field(String, 'What to do next.') remedy!: string;
  @optional(Int, 'The place in the batch of the item at fault, from 0. Null when no one item is.') index?: number;
}

/** What every mutation answers with. A subclass adds its result, which is null after a refusal. */
@objectType('Payload', 'The outcome of a mutation.')
export class Payload {
  @field([UserErrorType], 'Empty when it was done. Otherwise nothing was changed.') userErrors!: UserErrorType[];
  @field(Int, "The catalog's revision afterwards, at which the rest of this payload is read.") revision!: number;
}

/** Runs a mutation, reports its refusal as `userErrors`, and moves the request on to the revision that it made. */
export async function mutate<Result extends object>(
  context: RequestContext,
  work: () => Promise<Result>,
): Promise<Payload & Partial<Result>> {
  let result: Partial<Result> & { revision?: number } = {};
  let userErrors: UserErrorType[] = [];
  try {
    result = await work();
  } catch (error) {
    if (!(error instanceof UserError) || isOutage(error)) throw error;
    const items = error instanceof BatchError ? error.items : [{ error, index: undefined }];
    userErrors = items.map(({ error: { code, message, remedy }, index }) => ({ code, message, remedy, index }));
  }
  await context.readAt(result.revision);
  return { ...result, userErrors, revision: context.view.at };
}
