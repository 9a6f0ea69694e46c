import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { safeName } from '../../formats/writing/names.js';
import type { Target } from '../../formats/writing/target.js';

/** Roboflow gives the licence and the credit in `README.dataset.txt`. */
const NOTICE = /^((licen[cs]e|copying|notice)(\.(txt|md))?|README\.dataset\.txt)$/i;

/**
 * Copies the licence files at the top of a dataset, which most licences require of any copy.
 * @param collection goes before their names, where an export has several.
 */
export function copyNotices(target: Target, root: string, collection?: string): void {
  for (const entry of existsSync(root) ? readdirSync(root, { withFileTypes: true }) : []) {
    if (!entry.isFile() || !NOTICE.test(entry.name)) continue;
    const name = collection === undefined ? entry.name : `${safeName(collection)}.${entry.name}`;
    target.write(name, readFileSync(join(root, entry.name)));
  }
}
