import { InvalidArgumentError } from 'commander';
import { STRATEGIES, type Strategy } from '../model/split-settings.js';
import { commaList, decimalNumber, oneOf, wholeNumber } from './arguments.js';

export interface Measure {
  amount: number;
  unit: 'frames' | 'seconds';
}

export function ratios(text: string): Record<string, number> {
  const bareNames = (count: number): string[] | undefined =>
    ({ 2: ['train', 'test'], 3: ['train', 'val', 'test'] })[count];
  const entries = pairs(text.includes('=') ? text : text.replace(/[/:]/g, ','), bareNames, 'train=80,val=10,test=10');
  return Object.fromEntries(entries.map(([name, value]) => [name, decimalNumber(value.replace(/\s*%$/, ''))]));
}

export function cutoffs(text: string, earlier: Record<string, string> = {}): Record<string, string> {
  const bareNames = (count: number): string[] | undefined => ({ 1: ['test'], 2: ['val', 'test'] })[count];
  const entries = pairs(text, bareNames, 'val=2024-03-01,test=2024-06-01');
  const twice = entries.find(([name]) => Object.hasOwn(earlier, name));
  if (twice) throw new InvalidArgumentError(`${twice[0]} has a cut-off already.`);
  return { ...earlier, ...Object.fromEntries(entries) };
}

export function strategy(text: string): Strategy {
  return oneOf(STRATEGIES)(text.replace(/^kfold$/i, 'k-fold'));
}

export function days(text: string): number {
  return decimalNumber(text.replace(/\s*(d|days?)$/i, ''));
}

export function measure(text: string): Measure {
  return text.endsWith('s')
    ? { amount: decimalNumber(text.slice(0, -1)), unit: 'seconds' }
    : { amount: wholeNumber(text), unit: 'frames' };
}

/** `a=1,b=2`. Bare values belong to the usual partitions. */
function pairs(text: string, bareNames: (count: number) => string[] | undefined, example: string): [string, string][] {
  const items = commaList(text).map((item) => item.split('=').map((part) => part.trim()));
  const names = items.every(({ length }) => length === 1) ? bareNames(items.length) : undefined;
  const entries = items.map((item, i) => (names ? [names[i]!, ...item] : item));
  const isWellFormed = entries.length > 0 && entries.every(({ length }) => length === 2);
  if (isWellFormed && new Set(entries.map(([name]) => name)).size === entries.length)
    return entries as [string, string][];
  throw new InvalidArgumentError(`Name each partition once, as in ${example}.`);
}
