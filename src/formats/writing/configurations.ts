import { isFold } from '../../model/partition.js';

/** What one training run uses. */
export interface Configuration {
  /** The fold that it validates on. A split without folds has one configuration, with none. */
  fold?: string;
  /** By role (`train`, `val`, `test`, or a further partition's name), the partitions that fill it. */
  roles: Map<string, string[]>;
}

/** One configuration for each fold, which trains on the others and on `train`; or else the partitions as they are. */
export function configurationsOf(partitions: readonly string[]): Configuration[] {
  const asTheyAre = (names: readonly string[]): [string, string[]][] => names.map((name) => [name, [name]]);
  const folds = partitions.filter(isFold);
  if (folds.length < 2 || partitions.includes('val')) return [{ roles: new Map(asTheyAre(partitions)) }];
  const trainable = partitions.filter((name) => name === 'train' || isFold(name));
  const fixed = asTheyAre(partitions.filter((name) => !trainable.includes(name)));
  return folds.map((fold) => ({
    fold,
    roles: new Map([['train', trainable.filter((name) => name !== fold)], ['val', [fold]], ...fixed]),
  }));
}
