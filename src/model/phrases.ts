/** `12,345`, whatever the machine's locale. */
export function formatCount(count: number): string {
  return String(count).replace(/\B(?=(\d{3})+$)/g, ',');
}

/** "1 asset", "1,200 assets". */
export function countOf(count: number, one: string, many = `${one}s`): string {
  return `${formatCount(count)} ${count === 1 ? one : many}`;
}

/** The verb that agrees with a count. */
export function verb(count: number, one: string, many: string): string {
  return count === 1 ? one : many;
}

/** "a, b, c and 4 more". */
export function listOf(items: readonly string[], most = 5): string {
  const shown = items.length > most ? [...items.slice(0, most), `${formatCount(items.length - most)} more`] : items;
  return shown.length < 2 ? shown.join('') : `${shown.slice(0, -1).join(', ')} and ${shown.at(-1)}`;
}
