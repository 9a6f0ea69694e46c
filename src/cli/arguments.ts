import { InvalidArgumentError, Option } from 'commander';
import type { NodeName } from '../catalog/core/nodes.js';

/** Parses a repeatable option into a list. */
export function repeated(value: string, earlier: string[] = []): string[] {
  return [...earlier, value];
}

/** Parses a repeatable option whose values may also be separated by commas. */
export function commaList(value: string, earlier: string[] = []): string[] {
  return [...earlier, ...value.split(',').map((item) => item.trim())].filter((item) => item !== '');
}

export function wholeNumber(value: string): number {
  if (!/^\d{1,15}$/.test(value)) throw new InvalidArgumentError('Give a whole number.');
  return Number(value);
}

export function decimalNumber(value: string): number {
  if (!/^(\d+\.?\d*|\.\d+)$/.test(value)) throw new InvalidArgumentError('Give a number such as 0.9.');
  return Number(value);
}

/** Parses one of `choices` in any letter case. */
export function oneOf<Choice extends string>(choices: readonly Choice[]): (value: string) => Choice {
  return (value) => {
    const choice = choices.find((each) => each.toLowerCase() === value.toLowerCase());
    if (!choice) throw new InvalidArgumentError(`Choose from ${choices.join(', ').toLowerCase()}.`);
    return choice;
  };
}

export function claimOption(): Option {
  return new Option(
    '--claim <name>',
    'what must be unseen: files, recordings, sessions, identities (default) or your own',
  );
}

export function revisionOption(): Option {
  return new Option('--revision <n>', 'read the catalog as it stood at this revision').argParser(wholeNumber);
}

/** On the command line an asset may also be named by its file. */
export function nodeName(idOrFile: string): NodeName {
  return { idOrFile };
}

/** Who is deciding, for the record. */
export function personOption(flags: string): Option {
  return new Option(flags, 'who says so').default(
    process.env.USER ?? process.env.USERNAME ?? 'local user',
    'your user name',
  );
}
