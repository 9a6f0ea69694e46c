import { mkdirSync, readFileSync, statSync, writeFileSync } from 'node:fs';
import { dirname } from 'node:path';
import { UserError } from '../model/errors.js';
import { note } from './output.js';

/** Refuses, before any work is done, to write over anything but an earlier file of the same kind. */
export function checkReplaceable(path: string, what: string, signature: string): void {
  const stats = statSync(path, { throwIfNoEntry: false });
  if (!stats || (stats.isFile() && (stats.size === 0 || readFileSync(path).includes(signature)))) return;
  throw new UserError('TARGET_EXISTS', `${path} exists, and is not an earlier ${what}.`, 'Name a new file.');
}

export function writeOutput(path: string, what: string, text: string): void {
  mkdirSync(dirname(path), { recursive: true });
  writeFileSync(path, text);
  note(`Wrote the ${what} to ${path}.`);
}
