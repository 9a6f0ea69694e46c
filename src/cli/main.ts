#!/usr/bin/env node
import { readdirSync, readFileSync } from 'node:fs';
import { Command, CommanderError } from 'commander';
import { DEFAULT_CATALOG_DIR } from '../model/command-line.js';
import { EXIT_FAILED, reportError } from './output.js';

/** The order of `--help`, which follows the work. Commands not named here come last. */
const HELP_ORDER = [
  ...['audit', 'fix', 'ingest', 'scan', 'edges', 'queue', 'review', 'calibrate', 'similar'],
  ...['groups', 'why', 'lineage', 'link', 'unlink', 'claim'],
  ...['split', 'splits', 'guide', 'freeze', 'diff', 'export', 'verify', 'card', 'use', 'score', 'serve', 'token'],
];

interface CommandModule {
  define(command: Command): void;
}

/** Each file in `commands/` is the command of that name. Only the one asked for is loaded. */
async function buildProgram(requested: string | undefined): Promise<Command> {
  const { version, description } = JSON.parse(readFileSync(new URL('../../package.json', import.meta.url), 'utf8'));
  const program = new Command('unseen')
    .description(description)
    .version(version)
    .option('--catalog <dir>', "the catalog's folder", DEFAULT_CATALOG_DIR)
    .option('--json', 'print results as JSON; lists as JSON Lines')
    .configureHelp({ showGlobalOptions: true })
    .showHelpAfterError('Add --help to see the usage.')
    .exitOverride();
  const onDisk = readdirSync(new URL('commands', import.meta.url))
    .filter((file) => file.endsWith('.js'))
    .map((file) => file.slice(0, -'.js'.length));
  const names = [...new Set([...HELP_ORDER, ...onDisk])].filter((name) => onDisk.includes(name));
  for (const name of requested && names.includes(requested) ? [requested] : names) {
    const { define }: CommandModule = await import(`./commands/${name}.js`);
    define(program.command(name));
  }
  return program;
}

// Node's own status for a crash is 1, which here would read as "leaking".
process.on('uncaughtException', (error: NodeJS.ErrnoException) => {
  reportError(error, process.argv.includes('--json'));
  process.exit(EXIT_FAILED);
});

// A reader that has seen enough, such as `head`, is no failure and must not change the verdict.
process.stdout.on('error', (error: NodeJS.ErrnoException) => {
  if (error.code !== 'EPIPE') throw error;
});

try {
  await (await buildProgram(process.argv[2])).parseAsync();
} catch (error) {
  if (!(error instanceof CommanderError)) reportError(error, process.argv.includes('--json'));
  process.exitCode = error instanceof CommanderError && error.exitCode === 0 ? 0 : EXIT_FAILED;
  // A driver may still be waiting on a server that never answers.
  process.stdout.write('', () => process.stderr.write('', () => process.exit()));
}
