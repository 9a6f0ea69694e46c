import { UserError } from '../../model/errors.js';

/** A refusal of the options of a split. */
export function invalidSplit(message: string, remedy: string): UserError {
  return new UserError('INVALID_SPLIT', message, remedy);
}
