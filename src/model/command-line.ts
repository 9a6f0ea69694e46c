/** The catalog's folder where none is named. */
export const DEFAULT_CATALOG_DIR = '.unseen';

/** An `unseen` command that can be pasted into a shell, whatever its arguments hold. */
export function commandLine(args: readonly string[]): string {
  const quoted = args.map((arg) => (/^[\w@%+=:,./-]+$/.test(arg) ? arg : `'${arg.replaceAll("'", "'\\''")}'`));
  return ['unseen', ...quoted].join(' ');
}
