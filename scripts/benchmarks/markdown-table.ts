/** Prints one row of a Markdown table, so that a long benchmark shows each figure as it comes. */
export function printRow(cells: readonly (string | number)[]): void {
  console.log(`| ${cells.join(' | ')} |`);
}

/** Starts a Markdown table, after a blank line. */
export function printHeading(columns: readonly string[]): void {
  console.log();
  printRow(columns);
  printRow(columns.map(() => '---'));
}

export function printTable(columns: readonly string[], rows: readonly (readonly (string | number)[])[]): void {
  printHeading(columns);
  for (const row of rows) printRow(row);
}
