import type { Command } from 'commander';
import { link } from '../../catalog/grouping/links.js';
import { decimalNumber, wholeNumber } from '../arguments.js';
import { defineLinkCommand } from '../link-command.js';

export function define(command: Command): void {
  defineLinkCommand(command, link, 'They are linked already.');
  command
    .description('add lineage by hand, or confirm a doubtful link')
    .option('--operation <text>', 'what was done to the parent, such as crop')
    .option('--region <text>', 'which part of the parent was taken')
    .option('--frame <n>', 'the position in the recording', wholeNumber)
    .option('--start <seconds>', 'where it starts in the recording', decimalNumber)
    .option('--end <seconds>', 'where it ends in the recording', decimalNumber);
}
