import { hash } from 'node:crypto';

export type Dice = ReturnType<typeof diceFor>;

/** Seeded choices. */
export function diceFor(seed: number) {
  let throws = 0;
  const below = (count: number) => hash('md5', `${seed} ${throws++}`, 'buffer').readUInt32LE() % Math.max(count, 1);
  const pick = <Item>(items: readonly Item[]) => items[below(items.length)] as Item;
  return {
    below,
    pick,
    maybe: <Value>(make: () => Value) => (below(2) ? make() : undefined),
    /** About half, in their order. */
    some: <Item>(items: readonly Item[]) => items.filter(() => below(2)),
    /** Up to three, in any order. */
    few: <Item>(items: readonly Item[]) => [
      ...new Set(Array.from({ length: items.length && below(4) }, () => pick(items))),
    ],
  };
}
