/** The catalog's folder where none is named. */
export const DEFAULT_CATALOG_DIR = '.unseen';

/** Arguments that can be pasted into a shell, whatever they hold. */
export function shellWords(args: readonly string[]): string {
  return args.map((arg) => (/^[\w@%+=:,./-]+$/.test(arg) ? arg : `'${arg.replaceAll("'", "'\\''")}'`)).join(' ');
}

export function commandLine(args: readonly string[]): string {
  return shellWords(['unseen', ...args]);
}
