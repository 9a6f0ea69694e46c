// `npm start [-- PATH [audit flags] [--catalog DIR] [--port N]]`: builds, audits PATH or a demo dataset, and serves it.
import './build.mjs';
import { spawnSync } from 'node:child_process';
import { existsSync } from 'node:fs';
import { join } from 'node:path';

const EXIT_FAILED = 2;

const project = process.cwd();
const cli = join(project, 'dist/cli/main.js');
const args = process.argv.slice(2);

/** Removes a flag and its value from the arguments, and gives them. */
function take(flag) {
  const at = args.findIndex((arg) => arg === flag || arg.startsWith(`${flag}=`));
  return at === -1 ? [] : args.splice(at, args[at] === flag ? 2 : 1);
}

function node(argv, stdio = 'inherit') {
  return spawnSync(process.execPath, argv, { stdio }).status ?? EXIT_FAILED;
}

const port = take('--port');
const catalog = take('--catalog');
if (args.length === 0) {
  const demo = join(project, '.cache/demo');
  const table = join(demo, 'patients.csv');
  if (!existsSync(table) && node(['--import', 'tsx', 'scripts/write-demo.ts', demo]) !== 0) process.exit(EXIT_FAILED);
  console.error(`Auditing a made-up dataset with planted leaks, in ${demo}. For your own: npm start -- PATH\n`);
  args.push(join(demo, 'demo'), '--table', table);
  if (catalog.length === 0) catalog.push('--catalog', join(demo, 'unseen-demo'));
}

// npm runs scripts in the project, and the user's paths are relative to where they typed the command.
process.chdir(process.env.INIT_CWD ?? project);
// A dataset with no partitions cannot be audited, but it was ingested, and serving it is the way to split it.
const failed = node([cli, 'audit', ...args, ...catalog]) === EXIT_FAILED;
if (failed && node([cli, 'groups', '--limit', '0', ...catalog], 'ignore') !== 0) process.exit(EXIT_FAILED);

// In this process, so that stopping `npm start` stops the server.
process.argv = [process.argv[0], cli, 'serve', ...port, ...catalog];
await import('../dist/cli/main.js');
