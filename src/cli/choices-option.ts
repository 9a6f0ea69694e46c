import { Option } from 'commander';
import { commaList, oneOf } from './arguments.js';

/** A filter that takes any of `choices`, in any letter case, with commas or by being repeated. */
export function choicesOption(flags: string, choices: readonly string[]): Option {
  return new Option(flags, `only these, with commas: ${choices.join(', ').toLowerCase()}`).argParser(
    (value: string, earlier?: string[]) => commaList(value, earlier).map(oneOf(choices)),
  );
}
