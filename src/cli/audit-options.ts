import type { Command } from 'commander';
import { commaList } from './arguments.js';

/** The parsed flags of `addVerdictOptions`, under the names that an audit takes. */
export interface VerdictFlags {
  allow?: string[];
  failOn?: string[];
  require?: string[];
}

/** The flags of every command that acts on an audit's verdict. */
export function addVerdictOptions(command: Command): Command {
  return command
    .option('--allow <check>', 'waive a cause of "unresolved", such as unread; repeatable', commaList)
    .option('--fail-on <check>', 'fail on any finding of this check, such as label-conflict; repeatable', commaList)
    .option(
      '--require <field>',
      'every asset must have this field, such as identity or consent; repeatable',
      commaList,
    );
}
