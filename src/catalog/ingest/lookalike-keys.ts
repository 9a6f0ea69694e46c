/** What a spreadsheet or pandas does to a number: drops its leading zeros, or adds `.0` where a column has gaps. */
const RESPELT_NUMBER = /^0*(\d+)(?:\.0+)?$/;

/** Pairs of keys that differ only in letter case or as spellings of one whole number, given distinct keys in order. */
export function findLookalikes(keys: readonly string[]): [string, string][] {
  const firstSpelt = new Map<string, string>();
  const pairs: [string, string][] = [];
  for (const key of keys) {
    const plain = RESPELT_NUMBER.exec(key)?.[1] ?? key.toLowerCase();
    const first = firstSpelt.get(plain);
    if (first === undefined) firstSpelt.set(plain, key);
    else pairs.push([first, key]);
  }
  return pairs;
}
