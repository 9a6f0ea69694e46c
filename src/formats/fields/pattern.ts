import { UserError } from '../../model/errors.js';
import { withoutExtension } from '../../model/file-names.js';
import { type Field, parseField } from './field-names.js';

type Token = { literal: string } | { field?: Field; allowed: RegExp; fewest: number };

/** A compiled `{split}/{label}/{identity}_{*}.png`. */
export interface Pattern {
  text: string;
  /** Distinct, in order of appearance. */
  fields: Field[];
  /**
   * The value of each field, or nothing where the path does not fit. Placeholders take as little as they can, or with
   * `longest` as much.
   */
  match(path: string, longest?: boolean): string[] | undefined;
}

const IN_NAME = /[^/]/;
const ANY_FOLDERS: Token = { allowed: /./s, fewest: 0 };
const NUMERIC: Partial<Record<Field, RegExp>> = { frame: /\d/, start: /[\d.]/, end: /[\d.]/ };

/**
 * A pattern fits the end of a path, from the start of any folder or of the file's name; a leading `/` ties it to the
 * root. The extension may be left out, and its case is ignored. `{*}` skips part of a name and `{**}` any folders.
 * A field that is named twice gets its different values joined by `/`.
 */
export function compilePattern(text: string): Pattern {
  const tidy = text.normalize().replaceAll('\\', '/').replace(/^\.\//, '/');
  const tokens = tokenise(tidy.replace(/^\//, ''), text);
  const fields = [...new Set(tokens.flatMap((token) => ('field' in token && token.field ? [token.field] : [])))];
  if (fields.length === 0) throw badPattern(text, 'names no field');
  if (fields.includes('path')) throw badPattern(text, 'names {path}, which is what it reads');
  const namesExtension = /\.[^/]*$/.test(tidy.replace(/\{[^}]*\}/g, 'x'));

  return {
    text,
    fields,
    match(path, longest = false): string[] | undefined {
      const whole = path.normalize();
      const stem = withoutExtension(whole);
      const extension = whole.slice(stem.length);
      const forms = namesExtension
        ? [whole, stem + extension.toLowerCase(), stem + extension.toUpperCase(), stem]
        : [stem, whole];
      for (const form of forms) {
        const parts = matchEnd(tokens, form, tidy.startsWith('/'), longest);
        if (!parts) continue;
        const partsOf = (field: Field): string[] =>
          parts.filter((_, index) => (tokens[index] as { field?: Field }).field === field);
        return fields.map((field) => [...new Set(partsOf(field))].join('/'));
      }
      return undefined;
    },
  };
}

function tokenise(pattern: string, text: string): Token[] {
  const pieces = pattern.split(/(\{\*\*\}\/?|\*\*\/?|\{[^{}]*\}|\*)/).filter(Boolean);
  return pieces.map((piece): Token => {
    if (piece.includes('**')) return ANY_FOLDERS;
    if (piece === '*' || piece === '{*}') return { allowed: IN_NAME, fewest: 0 };
    if (/^\{[^{}]*\}$/.test(piece)) {
      const field = parseField(piece.slice(1, -1), `the pattern ${text}`);
      return { field, allowed: NUMERIC[field] ?? IN_NAME, fewest: 1 };
    }
    if (/[{}]/.test(piece)) throw badPattern(text, 'has a brace without its partner');
    return { literal: piece };
  });
}

/**
 * The text of each token. A regular expression would take exponential time over `{*}_{*}_{*}...` and a name that
 * nearly fits; this never tries one token at one place twice.
 */
function matchEnd(tokens: readonly Token[], path: string, fromRoot: boolean, longest: boolean): string[] | undefined {
  const parts: string[] = [];
  const failed = new Set<number>();
  const fits = (index: number, at: number): boolean => {
    const token = tokens[index];
    if (!token) return at === path.length;
    if ('literal' in token) return path.startsWith(token.literal, at) && fits(index + 1, at + token.literal.length);
    const state = index * (path.length + 1) + at;
    if (failed.has(state)) return false;
    let most = 0;
    while (at + most < path.length && token.allowed.test(path[at + most]!)) most++;
    for (let step = 0; step <= most - token.fewest; step++) {
      const end = at + (longest ? most - step : token.fewest + step);
      if (token === ANY_FOLDERS && end > at && end < path.length && path[end - 1] !== '/') continue;
      if (!fits(index + 1, end)) continue;
      parts[index] = path.slice(at, end);
      return true;
    }
    failed.add(state);
    return false;
  };
  let start = 0;
  do {
    if (fits(0, start)) return parts;
    start = path.indexOf('/', start) + 1;
  } while (start > 0 && !fromRoot);
  return undefined;
}

function badPattern(text: string, problem: string): UserError {
  return new UserError(
    'BAD_PATTERN',
    `The pattern ${text} ${problem}.`,
    'Write it like {split}/{label}/{identity}_{*}.png.',
  );
}
