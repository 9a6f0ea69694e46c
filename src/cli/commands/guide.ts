import { parse } from 'node:path';
import type { Command } from 'commander';
import { listLabelGuides, readLabelGuide, setLabelGuide } from '../../catalog/splits/label-guides.js';
import type { LabelGuide } from '../../model/label-guide.js';
import { revisionOption } from '../arguments.js';
import { printJsonLines, printLines, tableLines } from '../output.js';
import { withSession } from '../session.js';

export function define(command: Command): void {
  command
    .description('store a label guide, which frozen splits then record; or list the guides')
    .argument('[file]', 'YAML or JSON with classes, rules and disagreements')
    .option('--name <name>', "the guide's name (default: the file's, without its extension)")
    .addOption(revisionOption())
    .action((file: string | undefined, { name, revision }: { name?: string; revision?: number }) =>
      withSession(command, async ({ catalog, json, show }) => {
        if (file !== undefined) {
          const { guide } = await setLabelGuide(catalog, name ?? parse(file).name, await readLabelGuide(file));
          return show(guide, () => describeGuides([guide]));
        }
        const guides = await listLabelGuides(catalog, { revision });
        return json ? printJsonLines(guides) : printLines(describeGuides(guides));
      }),
    );
}

function describeGuides(guides: readonly LabelGuide[]): string[] {
  if (guides.length === 0) return ['There are no label guides. Store one with `unseen guide FILE`.'];
  const rows = guides.map(({ name, version, classes, rules, disagreements, sha256 }) =>
    [name, version, classes.length, rules.length, disagreements.length, sha256].map(String),
  );
  return tableLines([['guide', 'version', 'classes', 'rules', 'disagreements', 'checksum'], ...rows]);
}
