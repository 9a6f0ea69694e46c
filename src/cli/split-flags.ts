import { existsSync } from 'node:fs';
import type { Command } from 'commander';
import type { SplitOptions } from '../catalog/splits/split-options.js';
import { UserError } from '../model/errors.js';
import { GROWTH_MODES, KEPT_SIDES, STRATEGIES } from '../model/split-settings.js';
import { claimOption, commaList, decimalNumber, oneOf, repeated, wholeNumber } from './arguments.js';
import { cutoffs, days, type Measure, measure, ratios, strategy } from './split-arguments.js';

export interface SplitFlags extends Omit<SplitOptions, 'gap'> {
  collection?: string[];
  cutoff?: Record<string, string>;
  maturity?: number;
  block?: Measure;
  gap?: Measure;
  pin?: string[];
  license?: string[];
  consent?: string[];
}

export function addSplitFlags(command: Command): Command {
  return command
    .option('--ratios <list>', 'shares of the assets (default: train=80,val=10,test=10)', ratios)
    .option('--folds <k>', 'make fold0, fold1 and so on; add --ratios test=20 for a test set too', wholeNumber)
    .option('--seed <n>', 'another seed gives another split (default: 0)', wholeNumber)
    .option('--strategy <name>', `${STRATEGIES.join(', ')}; by default the other flags tell`, strategy)
    .addOption(claimOption())
    .option('--collection <name>', 'a collection to split; repeatable', repeated)
    .option('--all', 'split every collection')
    .option('--balance <fields>', 'attributes or entity kinds to balance besides the labels', commaList)
    .option(
      '--tolerance <points>',
      'how far group sizes may push a partition from its share (default: 5, more for folds)',
      decimalNumber,
    )
    .option('--dry-run', 'show the split without storing it')
    .optionsGroup('Constraints:')
    .option(
      '--pin <partition=what>',
      'send a group to a partition, by ID, kind:key or a list file; repeatable',
      repeated,
    )
    .option('--fixed <partitions>', 'keep these partitions of --from exactly as they are', commaList)
    .option('--from <split>', "the split to repair or take fixed partitions from (default: the collection's own)")
    .option('--exclude <file>', 'leave out these IDs or hashes, and keep their groups out of evaluation', repeated)
    .option('--train-only <file>', 'keep the groups of these IDs or hashes out of evaluation', repeated)
    .option('--license <names>', 'place only assets with one of these licences', commaList)
    .option('--consent <names>', 'place only assets with one of these consents', commaList)
    .option('--keep-augmented', 'let augmented variants and mosaics into evaluation')
    .option('--exclude-bridges', 'leave out the few assets that hold too large a group together')
    .optionsGroup('Strategies:')
    .option('--salt <text>', 'hash: the salt (default: the seed)')
    .option('--cutoff <list>', 'temporal: when partitions start, as val=2024-03-01,test=2024-06-01', cutoffs)
    .option('--maturity <days>', 'temporal: leave out what was captured this long before a cut-off', days)
    .option('--as-of <date>', 'temporal: when the labels were taken; the buffer applies before it too')
    .option('--domain <field>', 'domain: an entity kind or attribute; alone, it makes each value a fold')
    .option('--hold-out <values>', 'domain: the values that form test', commaList)
    .option('--hold-out-val <values>', 'domain: the values that form val', commaList)
    .option('--block <length>', 'blocks: frames as 100, or seconds as 10s', measure)
    .option('--gap <length>', 'blocks: what is left out between two blocks', measure)
    .option('--keep <side>', 'repair or extend: the side that stays whole, test or train', oneOf(KEPT_SIDES))
    .optionsGroup('Growth:')
    .option('--extend <split>', 'make the next version of a frozen split; its assets stay put')
    .option('--grow <mode>', `where new groups go: ${GROWTH_MODES.join(', ')} (default: ratio)`, oneOf(GROWTH_MODES));
}

/** The options that the flags stand for, with their list files read. */
export async function splitOptionsOf(flags: SplitFlags): Promise<SplitOptions> {
  const {
    collection,
    cutoff,
    maturity,
    block,
    gap,
    pin = [],
    exclude = [],
    trainOnly = [],
    license,
    consent,
    ...rest
  } = flags;
  if (block && gap && block.unit !== gap.unit) {
    throw new UserError(
      'INVALID_SPLIT',
      `--block is in ${block.unit} and --gap in ${gap.unit}.`,
      'Give both in one unit.',
    );
  }
  const options: SplitOptions = {
    ...rest,
    collections: collection,
    cutoffs: cutoff,
    maturityDays: maturity,
    blockLength: block?.amount,
    gap: gap?.amount,
    blockUnit: (block ?? gap)?.unit,
    licenses: license,
    consents: consent,
  };
  if (pin.length + exclude.length + trainOnly.length === 0) return options;
  const { readListFiles, readPinFile } = await import('../catalog/splits/list-files.js');
  const pins = pin.map(async (text) => {
    const [, partition, what] = /^([^=]+)=(.+)$/s.exec(text) ?? [];
    if (partition === undefined || what === undefined || existsSync(text)) return readPinFile(text);
    return isListFile(what) ? readPinFile(what, partition) : [{ id: what, partition }];
  });
  const [allPins, excluded, trained] = await Promise.all([
    Promise.all(pins),
    readListFiles(exclude),
    readListFiles(trainOnly),
  ]);
  return { ...options, pins: allPins.flat(), exclude: excluded, trainOnly: trained };
}

/** By its name alone, since an asset's ID is often the path of a file too. */
function isListFile(what: string): boolean {
  return /\.(txt|csv|tsv|jsonl|parquet|xlsx|list|sha256)$/i.test(what);
}
