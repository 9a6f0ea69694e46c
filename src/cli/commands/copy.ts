import type { Command } from 'commander';
import { type CopyResult, copyCatalog } from '../../catalog/copy/copy.js';
import { openCatalog, type Services, servicesFromEnvironment } from '../../catalog/core/catalog.js';
import { UserError } from '../../model/errors.js';
import { countOf } from '../../model/phrases.js';
import { oneOf } from '../arguments.js';
import { warn } from '../output.js';
import { withoutCatalog } from '../without-catalog.js';

const DEPLOYMENTS = ['embedded', 'services'] as const;
type Deployment = (typeof DEPLOYMENTS)[number];

export function define(command: Command): void {
  command
    .description('copy the catalog whole: to back it up, restore it, or move it between deployments')
    .argument('<dir>', "the new catalog's folder; on the services its name names the catalog")
    .option('--to <deployment>', DEPLOYMENTS.join(' or '), oneOf(DEPLOYMENTS), 'embedded')
    .option(
      '--from <deployment>',
      'where --catalog is (default: embedded with --to services, else as the environment says)',
      oneOf(DEPLOYMENTS),
    )
    .action(
      (dir: string, { to, from = to === 'services' ? 'embedded' : undefined }: { to: Deployment; from?: Deployment }) =>
        withoutCatalog(command, async ({ job, show }) => {
          const services = servicesOf(to);
          const { catalog } = command.optsWithGlobals<{ catalog: string }>();
          const source = await openCatalog({ dir: catalog, services: from && servicesOf(from), create: false });
          try {
            const result = await copyCatalog(source, dir, { ...job, services });
            await show(result, describeCopy);
            for (const warning of result.warnings) warn(warning);
          } finally {
            await source.close();
          }
        }),
    );
}

function servicesOf(deployment: Deployment): Services | null {
  if (deployment === 'embedded') return null;
  const services = servicesFromEnvironment(process.env);
  if (services) return services;
  throw new UserError('INCOMPLETE_SERVICES', 'No services are named.', 'Set UNSEEN_NEO4J_URL and UNSEEN_QDRANT_URL.');
}

function describeCopy({ dir, deployment, revision, assets, tokens }: CopyResult): string[] {
  const what = `${countOf(revision, 'revision')}, ${countOf(assets, 'asset')} and ${countOf(tokens, 'token')}`;
  return [`Copied ${what} to ${deployment === 'services' ? `Neo4j and ${dir}` : dir}.`];
}
