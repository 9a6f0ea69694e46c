// Installs and compiles whatever is missing or out of date. Plain JavaScript, since it runs before anything is installed.
import { spawnSync } from 'node:child_process';
import { chmodSync, existsSync, mkdirSync, readdirSync, rmSync, statSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';

process.chdir(fileURLToPath(new URL('..', import.meta.url)));

const WEB = join('src', 'web');
/** What the web app is built from besides its own folder. */
const WEB_INPUTS = [
  'schema/schema.graphql',
  'docs/graphql.md',
  'scripts/write-web-types.mjs',
  'src/model/phrases.ts',
  'src/model/share.ts',
  'package-lock.json',
];

/** Runs a step with its output on stderr, which keeps stdout for the results of `npm start`. */
function run(command) {
  const { status } = spawnSync(command, { shell: true, stdio: ['ignore', 2, 2] });
  if (status !== 0) process.exit(status ?? 1);
}

function changedAt(path) {
  return statSync(path, { throwIfNoEntry: false })?.mtimeMs ?? 0;
}

function buildIfStale(stamp, inputs, build) {
  if (!inputs.some((path) => changedAt(path) > changedAt(stamp))) return;
  rmSync(stamp, { force: true });
  build();
  writeFileSync(stamp, '');
}

if (!existsSync('node_modules/.package-lock.json')) run('npm ci --include=dev');
mkdirSync('dist', { recursive: true });

const sources = readdirSync('src', { recursive: true }).map((name) => join('src', name));
const isWeb = (path) => path.startsWith(WEB);

buildIfStale('dist/.built', ['src', 'tsconfig.json', 'package.json', ...sources.filter((path) => !isWeb(path))], () => {
  for (const name of readdirSync('dist')) if (name !== 'web') rmSync(join('dist', name), { recursive: true });
  run('npx tsc --noCheck');
  chmodSync('dist/cli/main.js', 0o755);
});

buildIfStale('dist/web/.built', [...WEB_INPUTS, ...sources.filter(isWeb)], () => {
  run('node scripts/write-web-types.mjs');
  run(`npx vite build ${WEB} --logLevel warn`);
});
