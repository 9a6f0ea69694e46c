import { Float, ID, Int } from 'type-graphql';
import type { SplitOptions } from '../../catalog/splits/split-options.js';
import { UserError } from '../../model/errors.js';
import type { GrowthMode, KeptSide, Strategy } from '../../model/split-settings.js';
import { field, inputType, optional } from '../decorators.js';
import { BlockUnitEnum, CutoffType, GrowthModeEnum, KeptSideEnum, ShareType, StrategyEnum } from './split.js';

@inputType('PinInput', 'A group that must go to one partition.')
class PinInput {
  @field(ID, 'An asset, a group, or an entity as `kind:key`.') id!: string;
  @field(String, 'The partition.') partition!: string;
}

@inputType('SplitInput', 'How to make a split. An option that its strategy cannot use is refused.')
export class SplitInput {
  @optional(StrategyEnum, 'By default the one that the other options imply, else `BALANCED`.') strategy?: Strategy;
  @optional([String], 'What to split. A catalog of several collections needs this or `all`.') collections?: string[];
  @optional(Boolean, 'Split every collection.') all?: boolean;
  @optional(String, 'The name of a claim; `identities` by default.') claim?: string;
  @optional([ShareType], 'By default 80, 10 and 10 for train, val and test.') ratios?: ShareType[];
  @optional(Int, 'Makes `fold0`, `fold1` and so on from what `ratios` gives to train.') folds?: number;
  @optional(Int, 'Another seed gives another split.') seed?: number;
  @optional(Float, 'How many percentage points a group may overfill a partition by; 5 by default.') tolerance?: number;
  @optional([String], 'Attributes or entity kinds to balance besides the labels.') balance?: string[];
  @optional(String, '`HASH`: by default the seed.') salt?: string;
  @optional([CutoffType], '`TEMPORAL`: when each partition after train starts.') cutoffs?: CutoffType[];
  @optional(Float, '`TEMPORAL`: leaves out what was captured this many days before a cut-off.') maturityDays?: number;
  @optional(String, '`TEMPORAL`: when the labels were taken.') asOf?: string;
  @optional(String, '`DOMAIN`: an entity kind or attribute. Without `holdOut`, each value is a fold.') domain?: string;
  @optional([String], '`DOMAIN`: the values for test.') holdOut?: string[];
  @optional([String], '`DOMAIN`: the values for val.') holdOutVal?: string[];
  @optional(Float, "`BLOCKS`: a block's length.") blockLength?: number;
  @optional(Float, '`BLOCKS`: the gap between two blocks.') gap?: number;
  @optional(BlockUnitEnum, '`BLOCKS`: frames where assets have them, else seconds.') blockUnit?: 'frames' | 'seconds';
  @optional(String, "The split to repair, or to take `fixed` from; by default the collection's own.") from?: string;
  @optional(KeptSideEnum, 'By default `TEST` in a repair, and `TRAIN` when extending.') keep?: KeptSide;
  @optional([String], 'Partitions of `from` to keep exactly as they are.') fixed?: string[];
  @optional(String, 'The frozen split that this is the next version of.') extend?: string;
  @optional(GrowthModeEnum, 'With `extend`: where new groups go.') grow?: GrowthMode;
  @optional([PinInput], 'Groups that must go to one partition.') pins?: PinInput[];
  @optional([ID], 'Left out, with their groups kept from evaluation: by ID, SHA-256 or entity.') exclude?: string[];
  @optional([ID], 'As `exclude`, for assets that may still be trained on.') trainOnly?: string[];
  @optional([String], 'Only assets with one of these licences are placed.') licenses?: string[];
  @optional([String], 'Only assets with one of these consents are placed.') consents?: string[];
  @optional(Boolean, 'Lets augmented variants and mosaics into evaluation.') keepAugmented?: boolean;
  @optional(Boolean, 'Leaves out the few assets that join too large a group.') excludeBridges?: boolean;
}

export function splitOptionsOf({ ratios, cutoffs, ...options }: SplitInput): SplitOptions {
  return {
    ...options,
    ratios: ratios && recordOf(ratios.map(({ partition, share }) => [partition, share])),
    cutoffs: cutoffs && recordOf(cutoffs.map(({ partition, start }) => [partition, start])),
  };
}

/** GraphQL has no maps, so they come as lists, in which a name could stand twice. */
export function recordOf<Value>(entries: [name: string, value: Value][]): Record<string, Value> {
  const names = new Set<string>();
  for (const [name] of entries) {
    if (names.has(name)) throw new UserError('REPEATED_NAME', `"${name}" is given twice.`, 'Give each name once.');
    names.add(name);
  }
  return Object.fromEntries(entries);
}
