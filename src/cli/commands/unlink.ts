import type { Command } from 'commander';
import { unlink } from '../../catalog/grouping/links.js';
import { defineLinkCommand } from '../link-command.js';

export function define(command: Command): void {
  defineLinkCommand(command, unlink, 'That link has been taken back already.');
  command.description('take back a wrong link; no later ingest brings it back');
}
