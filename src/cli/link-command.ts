import type { Command } from 'commander';
import type { NodeName } from '../catalog/core/nodes.js';
import type { LinkRequest, link } from '../catalog/grouping/links.js';
import { nodeName, personOption } from './arguments.js';
import { withSession } from './session.js';

type Flags = Omit<LinkRequest, 'from' | 'to'> & { by: string };

/** What `link` and `unlink` have in common. */
export function defineLinkCommand(command: Command, correct: typeof link, whenNoChange: string): void {
  command
    .argument('<from>', 'the part: an asset, or an entity as kind:key', nodeName)
    .argument('<to>', 'the whole: its parent asset, or an entity as kind:key', nodeName)
    .option('--kind <kind>', "derived_from, same_as or an entity's kind (default: as the two ends imply)", linkKind)
    .option('--reason <text>', 'why')
    .addOption(personOption('--by <name>'))
    .action((from: NodeName, to: NodeName, { by, ...detail }: Flags) =>
      withSession(command, async ({ catalog, show }) =>
        show(await correct(catalog, [{ from, to, ...detail }], { by }), ({ steps }) =>
          steps.length > 0 ? steps.map(({ sentence }) => sentence) : [whenNoChange],
        ),
      ),
    );
}

function linkKind(text: string): string {
  return text.toLowerCase().replaceAll('-', '_');
}
