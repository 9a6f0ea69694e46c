import { UserError } from '../model/errors.js';

export const EXIT_LEAKING = 1;
export const EXIT_FAILED = 2;
export const EXIT_UNRESOLVED = 3;

/** File names and labels are users' text: a control character in one must not reach the terminal as a command. */
function printable(text: string): string {
  return text.replace(/[^\P{Cc}\n\t]/gu, (character) => `\\x${character.charCodeAt(0).toString(16).padStart(2, '0')}`);
}

/** Writes readable lines of a result to stdout. */
export function print(...lines: string[]): void {
  printLines(lines);
}

export function printLines(lines: readonly string[]): void {
  if (lines.length > 0) process.stdout.write(`${printable(lines.join('\n'))}\n`);
}

/** Writes one JSON value a line, waiting for a slow reader so that a long list does not pile up in memory. */
export function printJsonLines(values: readonly unknown[]): Promise<void> {
  const text = values.map((value) => `${JSON.stringify(value)}\n`).join('');
  return new Promise((done) => process.stdout.write(text, () => done()));
}

export function printJson(value: unknown): Promise<void> {
  return printJsonLines([value]);
}

/** Writes a remark to stderr, where it stays out of the result. */
export function note(line: string): void {
  process.stderr.write(`${printable(line)}\n`);
}

export function warn(line: string): void {
  note(`Warning: ${line}`);
}

/** Rows as aligned columns, for `printLines`. Cells that are counts or percentages align right. */
export function tableLines(rows: readonly (readonly string[])[]): string[] {
  const widths: number[] = [];
  for (const row of rows) for (const [i, cell] of row.entries()) widths[i] = Math.max(widths[i] ?? 0, cell.length);
  const isNumeric = widths.map((_, i) => rows.slice(1).every((row) => /^[\d,.%+ -]*$/.test(row[i] ?? '')));
  return rows.map((row) =>
    row
      .map((cell, i) => (isNumeric[i] ? cell.padStart(widths[i]!) : cell.padEnd(widths[i]!)))
      .join('  ')
      .trimEnd(),
  );
}

/** Tells the user on stderr and, with `--json`, the calling script on stdout. */
export function reportError(error: unknown, json: boolean): void {
  const { code, message, remedy } = describeError(error);
  note(`Error: ${message}\n${remedy}`);
  if (process.env.UNSEEN_DEBUG) console.error(error);
  if (json) process.stdout.write(`${JSON.stringify({ error: { code, message, remedy } })}\n`);
}

function describeError(error: unknown): Pick<UserError, 'code' | 'message' | 'remedy'> {
  if (error instanceof UserError) return error;
  const message = error instanceof Error ? error.message : String(error);
  if (error instanceof Error && 'syscall' in error) {
    return {
      code: 'SYSTEM_ERROR',
      message,
      remedy: 'Check the path, its permissions and the free space, then run it again.',
    };
  }
  return {
    code: 'INTERNAL_ERROR',
    message,
    remedy: 'This is a fault in Unseen. Run again with UNSEEN_DEBUG=1 and report the trace.',
  };
}
