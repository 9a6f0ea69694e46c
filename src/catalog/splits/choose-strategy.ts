import { listOf } from '../../model/phrases.js';
import type { Split } from '../../model/split.js';
import { STRATEGIES, type Strategy } from '../../model/split-settings.js';
import { choice, invalidSplit } from './invalid-split.js';
import type { SplitOptions } from './split-options.js';

export const WITH_SHARES: Strategy[] = ['balanced', 'k-fold', 'hash', 'domain', 'blocks'];

/** The strategies that can use each option. Without a strategy, the first option here that is given implies its first. */
const USED_BY: Partial<Record<keyof SplitOptions, Strategy[]>> = {
  cutoffs: ['temporal'],
  maturityDays: ['temporal'],
  asOf: ['temporal'],
  domain: ['domain'],
  holdOut: ['domain'],
  holdOutVal: ['domain'],
  salt: ['hash'],
  blockLength: ['blocks'],
  gap: ['blocks'],
  blockUnit: ['blocks'],
  folds: ['k-fold', 'hash', 'blocks', 'domain'],
  ratios: WITH_SHARES,
  fixed: WITH_SHARES,
  tolerance: WITH_SHARES,
  excludeBridges: WITH_SHARES,
  balance: WITH_SHARES.filter((strategy) => strategy !== 'hash'),
};

/** The strategy that was named, inherited or implied. Options that it has no use for are refused. */
export function strategyOf(options: SplitOptions, parent: Split | undefined): Strategy {
  const isGiven = (value: unknown): boolean =>
    Array.isArray(value) ? value.length > 0 : value !== undefined && value !== false;
  const given = Object.entries(USED_BY).filter(([option]) => isGiven(options[option as keyof SplitOptions]));
  const inherited = parent?.settings?.strategy === 'repair' ? undefined : parent?.settings?.strategy;
  const implied = given[0]?.[1][0] ?? (options.from !== undefined && !parent ? 'repair' : 'balanced');
  const strategy = choice('strategy', options.strategy, STRATEGIES) ?? inherited ?? implied;
  // Folds come from the same optimiser, so asking for balanced ones is no contradiction.
  if (strategy === 'balanced' && options.folds !== undefined)
    return strategyOf({ ...options, strategy: 'k-fold' }, parent);

  const unused = given.filter(([, strategies]) => !strategies.includes(strategy)).map(([option]) => option);
  if (options.keep && strategy !== 'repair' && !parent) unused.push('keep');
  if (options.from !== undefined && strategy !== 'repair' && !isGiven(options.fixed)) unused.push('from');
  if (unused.length > 0) {
    throw invalidSplit(
      `The ${strategy} strategy has no use for ${listOf(unused)}.`,
      'Leave that out, or choose another strategy.',
    );
  }
  if (options.grow && !parent) throw invalidSplit('Only a new version can grow.', 'Add --extend NAME.');
  if (parent && strategy === 'repair')
    throw invalidSplit('A repair cannot extend a split.', 'Extending leaves out what leaks too.');
  return strategy;
}
