// Installs and compiles whatever is missing or out of date. Plain JavaScript, since it runs before anything is installed.
import { spawnSync } from 'node:child_process';
import { chmodSync, existsSync, readdirSync, rmSync, statSync, writeFileSync } from 'node:fs';
import { fileURLToPath } from 'node:url';

process.chdir(fileURLToPath(new URL('..', import.meta.url)));

const BUILD_STAMP = 'dist/.built';

/** Runs a step with its output on stderr, which keeps stdout for the results of `npm start`. */
function run(command) {
  const { status } = spawnSync(command, { shell: true, stdio: ['ignore', 2, 2] });
  if (status !== 0) process.exit(status ?? 1);
}

function changedAt(path) {
  return statSync(path, { throwIfNoEntry: false })?.mtimeMs ?? 0;
}

if (!existsSync('node_modules/.package-lock.json')) run('npm ci --include=dev');

const sources = readdirSync('src', { recursive: true }).map((name) => `src/${name}`);
if (['src', 'tsconfig.json', 'package.json', ...sources].some((path) => changedAt(path) > changedAt(BUILD_STAMP))) {
  rmSync('dist', { recursive: true, force: true });
  run('npx tsc --noCheck');
  chmodSync('dist/cli/main.js', 0o755);
  writeFileSync(BUILD_STAMP, '');
}
