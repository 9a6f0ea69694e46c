import { UserError } from '../../model/errors.js';

/** A refusal of the options of a split. */
export function invalidSplit(message: string, remedy: string): UserError {
  return new UserError('INVALID_SPLIT', message, remedy);
}

/** The value of an option that has a few choices, or a refusal that lists them. */
export function choice<Choice extends string>(
  option: string,
  value: Choice | undefined,
  choices: readonly Choice[],
): Choice | undefined {
  if (value === undefined || choices.includes(value)) return value;
  throw invalidSplit(`"${value}" is no choice for ${option}.`, `Choose from ${choices.join(', ')}.`);
}
