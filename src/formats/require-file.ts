import { statSync } from 'node:fs';
import { UserError } from '../model/errors.js';

/** Refuses a path that the user gave for a file, where there is none. */
export function requireFile(path: string): void {
  if (statSync(path, { throwIfNoEntry: false })?.isFile()) return;
  throw new UserError('PATH_NOT_FOUND', `There is no file at ${path}.`, 'Check the spelling of the path.');
}
