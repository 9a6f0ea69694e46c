/** What a spreadsheet or pandas does to a number: drops its leading zeros, or adds `.0` where a column has gaps. */
const RESPELT_NUMBER = /^0*(\d+)(?:\.0+)?$/;
/** What people vary between a prefix and its number: `P-01`, `P 1`, `P01`. */
const PREFIX_GAP = /(?<=[a-z])[\s_-]*0*(?=\d)/g;
const LIST_MARK = /[;|]/;

/**
 * Pairs of keys that differ only in letter case or as spellings of one whole number after any prefix, or of which one lists the other,
 * as `p1;p2` does. The keys must be distinct and in order.
 */
export function findLookalikes(keys: readonly string[]): [string, string][] {
  const firstSpelt = new Map<string, string>();
  const pairs: [string, string][] = [];
  const meet = (key: string, part: string): void => {
    const plain = RESPELT_NUMBER.exec(part)?.[1] ?? part.toLowerCase().replace(PREFIX_GAP, '');
    const first = firstSpelt.get(plain);
    if (first === undefined) firstSpelt.set(plain, key);
    else if (first !== key) pairs.push([first, key]);
  };
  for (const key of keys) {
    if (LIST_MARK.test(key)) for (const part of key.split(LIST_MARK)) meet(key, part.trim());
    else meet(key, key);
  }
  return pairs;
}
