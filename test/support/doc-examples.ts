import { execFile } from 'node:child_process';
import { readFileSync } from 'node:fs';
import { promisify } from 'node:util';
import { CLI_PATH } from './cli.js';
import { scratchPath } from './scratch.js';

/** The fenced blocks of one language in a page, named from the project's root. */
export function blocksOf(page: string, language: string) {
  const text = readFileSync(new URL(`../../${page}`, import.meta.url), 'utf8');
  return Array.from(text.matchAll(new RegExp(`^\`\`\`${language}\\n(.*?)^\`\`\`$`, 'gms')), ([, block]) => block!);
}

/** Runs lines as a user would type them in `cwd`, against one new catalog. It fails at the first exit status of 2. */
export async function runInShell(lines: string, cwd: string) {
  const unseen = 'unseen() { "$NODE" "$CLI" "$@" --catalog "$CATALOG"; [ $? -ne 2 ] || exit 2; }';
  const env = { ...process.env, NODE: process.execPath, CLI: CLI_PATH, CATALOG: scratchPath() };
  return (await promisify(execFile)('sh', ['-c', `${unseen}\n${lines}`], { cwd, env })).stdout;
}
