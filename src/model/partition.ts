import { compareText } from './order.js';

const USUAL_SPELLINGS = new Map([
  ...['train', 'training', 'trn'].map((word) => [word, 'train'] as const),
  ...['val', 'valid', 'validation', 'validate', 'dev'].map((word) => [word, 'val'] as const),
  ...['test', 'testing', 'tst', 'eval', 'evaluation', 'holdout'].map((word) => [word, 'test'] as const),
]);

const USUAL_ORDER = ['train', 'val', 'test'];

/** `train`, `val` or `test` for any usual spelling of one (`Training`, `valid`, `test_set`, `train2017`). */
export function usualPartition(name: string): string | undefined {
  const word = name.trim().toLowerCase();
  return USUAL_SPELLINGS.get(word.replace(/[ _-]?(set|data|split|images|(19|20)\d\d)$/, ''));
}

/** A partition's name as the catalog keeps it: the usual three in one spelling, any other as given. */
export function normalisePartition(name: string): string {
  return usualPartition(name) ?? name.trim();
}

/** Whether the partition is `fold0`, `fold1` and so on. */
export function isFold(partition: string): boolean {
  return /^fold\d+$/.test(partition);
}

/** Train, val and test first, then the rest by name, with `fold2` before `fold10`. */
export function comparePartitions(a: string, b: string): number {
  const rank = (name: string): number => (USUAL_ORDER.includes(name) ? USUAL_ORDER.indexOf(name) : USUAL_ORDER.length);
  const padded = (name: string): string => name.replace(/\d+/g, (digits) => digits.padStart(12, '0'));
  return rank(a) - rank(b) || compareText(padded(a), padded(b)) || compareText(a, b);
}
