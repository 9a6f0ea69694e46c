import type { Command } from 'commander';
import { addToken, listTokens, revokeToken } from '../../catalog/access/tokens.js';
import { ROLES, type Role } from '../../model/role.js';
import { oneOf } from '../arguments.js';
import { note, printJsonLines, printLines, tableLines } from '../output.js';
import { type Session, withSession } from '../session.js';

export function define(command: Command): void {
  // A server may be set up before anything is ingested.
  const run = (work: (session: Session) => Promise<void>): Promise<void> =>
    withSession(command, work, { create: true });
  command.description("make, list and revoke the server's access tokens");
  command
    .command('add')
    .description('make a token and print it, once; from then on the server answers nobody without one')
    .argument('<name>', 'the person or program, as reviews will record them')
    .option('--role <role>', ROLES.join(', '), oneOf(ROLES), 'reader')
    .action((name: string, { role }: { role: Role }) =>
      run(async ({ catalog, show }) => {
        await show(await addToken(catalog, name, role), ({ token }) => [token]);
        note(`This ${role} token for ${name} in ${catalog.dir} cannot be shown again.`);
        if (role === 'reader')
          note('A reader sees no identity keys, but does see any that are part of an ID or a path.');
      }),
    );
  command
    .command('list')
    .description('list the tokens, without their secrets')
    .action(() =>
      run(async ({ catalog, json }) => {
        const tokens = await listTokens(catalog);
        if (json) return printJsonLines(tokens);
        if (tokens.length === 0) return note('There are no tokens, so the server answers on loopback only.');
        const rows = tokens.map(({ name, role, createdAt, revokedAt = '' }) => [name, role, createdAt, revokedAt]);
        printLines(tableLines([['name', 'role', 'made', 'revoked'], ...rows]));
      }),
    );
  command
    .command('revoke')
    .description('revoke a token; running servers refuse it within a second')
    .argument('<name>', 'whose')
    .action((name: string) =>
      run(async ({ catalog, show }) => show(await revokeToken(catalog, name), () => [`Revoked ${name}'s token.`])),
    );
}
