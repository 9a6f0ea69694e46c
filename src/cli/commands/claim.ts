import type { Command } from 'commander';
import { type ClaimDefinition, defineClaim, listClaims } from '../../catalog/grouping/claims.js';
import type { Claim } from '../../model/claim.js';
import { commaList, decimalNumber } from '../arguments.js';
import { printJsonLines, printLines, tableLines } from '../output.js';
import { withSession } from '../session.js';

export function define(command: Command): void {
  command
    .description('list the claims, or define one of your own')
    .argument('[name]', 'the claim to define; without it, list them all')
    .option('--base <claim>', 'the claim to start from (default: identities)')
    .option('--add <kinds>', 'entity kinds that also bind, such as site,device', commaList)
    .option('--remove <kinds>', 'entity kinds that no longer bind', commaList)
    .option('--copies-need-review', 'a copy binds only once a person has accepted it')
    .option('--min-copy-score <score>', 'a copy confirmed by rule below this score counts as pending', decimalNumber)
    .option('--description <text>', 'what the claim means, in a sentence')
    .action((name: string | undefined, options: Omit<ClaimDefinition, 'name'>) =>
      withSession(
        command,
        async ({ catalog, json, show }) => {
          if (name !== undefined) {
            const { claim } = await defineClaim(catalog, { name, ...options });
            return show(claim, () => describeClaims([claim]));
          }
          const claims = await listClaims(catalog);
          return json ? printJsonLines(claims) : printLines(describeClaims(claims));
        },
        { create: true },
      ),
    );
}

function describeClaims(claims: readonly Claim[]): string[] {
  const rows = claims.map((claim) => [claim.name, String(claim.version), describeCopies(claim), claim.description]);
  return tableLines([['claim', 'version', 'copies bind', 'meaning'], ...rows]);
}

function describeCopies({ copiesNeedReview, minCopyScore }: Claim): string {
  if (copiesNeedReview) return 'once reviewed';
  return minCopyScore > 0 ? `from score ${minCopyScore}` : 'once confirmed';
}
