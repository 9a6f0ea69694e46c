import { type Command, Option } from 'commander';
import type { ServerOptions } from '../../graphql/server/server.js';
import { oneOf, personOption, repeated, wholeNumber } from '../arguments.js';
import { note } from '../output.js';
import { withSession } from '../session.js';

interface Flags extends Pick<ServerOptions, 'port' | 'host' | 'reviewer' | 'logLevel'> {
  allowHost?: string[];
  mediaRoot?: string[];
  timeout?: number;
}

const STOP_SIGNALS = ['SIGINT', 'SIGTERM'];

export function define(command: Command): void {
  command
    .description('serve GraphQL at /graphql and the web app at /')
    .option('--port <n>', 'the port (default: 4000); 0 takes any free one', wholeNumber)
    .option('--host <address>', 'the address to listen on (default: 127.0.0.1); beyond loopback needs a token')
    .option('--allow-host <name>', "a name that clients reach it by, such as a proxy's; repeatable", repeated)
    .option(
      '--media-root <dir>',
      "read files only under this (default: the collections' folders); repeatable",
      repeated,
    )
    .option('--timeout <seconds>', 'the time that a query may take (default: 30)', wholeNumber)
    .addOption(personOption('--reviewer <name>'))
    .addOption(
      new Option('--log-level <level>', 'info, warn, error or silent (default: warn, or info when shared)').argParser(
        oneOf(['info', 'warn', 'error', 'silent']),
      ),
    )
    .action(({ allowHost, mediaRoot, timeout, ...flags }: Flags) => {
      const limits = timeout ? { timeMs: timeout * 1000 } : {};
      return serve(command, { ...flags, limits, allowedHosts: allowHost, mediaRoots: mediaRoot });
    });
}

function serve(command: Command, options: ServerOptions): Promise<void> {
  return withSession(
    command,
    async ({ catalog, show }) => {
      // graphql-js reads this as it loads, and otherwise checks every value for a second copy of itself.
      process.env.NODE_ENV ??= 'production';
      const { startServer } = await import('../../graphql/server/server.js');
      const { url, close } = await startServer(catalog, options);
      const stopped = untilSignalled();
      if ((await catalog.graph.getHead()).number === 0) note(`Nothing has been ingested into ${catalog.dir} yet.`);
      await show({ url }, () => [`Serving ${url}`, `GraphQL is at ${url}/graphql. Press Ctrl+C to stop.`]);
      await stopped;
      await close();
    },
    { create: true },
  );
}

/** Only the first signal is heard, so a second one ends the process at once. */
function untilSignalled(): Promise<void> {
  return new Promise((resolve) => {
    const stop = (): void => {
      for (const signal of STOP_SIGNALS) process.off(signal, stop);
      resolve();
    };
    for (const signal of STOP_SIGNALS) process.on(signal, stop);
  });
}
