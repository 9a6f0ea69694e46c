import { valueFor } from '../../model/batches.js';
import { sumOf } from '../../model/counting.js';
import type { EntityKind } from '../../model/entity.js';
import { folderOf, nameOf } from '../../model/file-names.js';
import { KEY_WORDS } from '../fields/key-words.js';

const MOST_LEADING_PARTS = 4;
const LEAST_SHARE = 0.2;
/** As in Pascal VOC's `2007_000032`. */
const YEAR = /^(19|20)\d\d[_-]$/;
const NUMBERED_FOLDER = /^(\p{L}+[ _-]?)\d[^{}*]*$/u;
const CODED_FOLDER = /^[A-Z]{1,3}[_-]?\d{2,}$/;
/** A word, its number, and the mark after it. */
const NUMBERED_WORD = /(?<!\p{L})(\p{L}+[ _-]?)(\d+)([ _.-]|$)/gu;
/** `person_001.jpg` is mostly just the first picture of a person, but these are always somebody. */
const SURE_WORDS = ['patient', 'subject', 'participant'];

export interface NamedFile {
  path: string;
  stem: string;
  label?: string;
}

export interface KeyInPaths {
  /** A name that has the key, and the key in it. */
  example: string;
  key: string;
  kind?: EntityKind;
  pattern: string;
}

/**
 * Finds the shortest start of the names that behaves like a key, as the patient in `00012345_003`: it holds a digit,
 * it varies, and many files share theirs with another of their class. One that only repeats the label is no key.
 */
export function findKeyInNames(files: readonly NamedFile[]): KeyInPaths | undefined {
  for (let parts = 1; parts <= MOST_LEADING_PARTS; parts++) {
    const leading = new RegExp(`^(?:[^_-]+[_-]){${parts}}(?=.)`);
    const keys = new Map<string, { first: NamedFile; isShared: boolean; count: number }>();
    const keysByLabel = new Map<string | undefined, Set<string>>();
    for (const file of files) {
      const { stem, label } = file;
      const key = leading.exec(stem)?.[0];
      if (key === undefined || !/\d/.test(key) || YEAR.test(key)) continue;
      const seen = valueFor(keys, key, () => ({ first: file, isShared: false, count: 0 }));
      // `12_cat` and `12_dog` are each the twelfth of their class.
      seen.isShared ||= seen.first.stem !== stem && stem.slice(key.length) !== label;
      seen.count++;
      valueFor(keysByLabel, label, () => new Set()).add(key);
    }
    const shared = [...keys].filter(([, { isShared }]) => isShared);
    const sharing = sumOf(shared, ([, { count }]) => count);
    const isLabel = [...keysByLabel.values()].every((own) => own.size === 1);
    if (shared.length < 2 || sharing < files.length * LEAST_SHARE || isLabel) continue;
    const [key, { first }] = shared[0]!;
    const pattern = `${key.replace(/[^_-]+/g, '{identity}')}{*}`;
    return { example: nameOf(first.path), key: key.slice(0, -1), kind: KEY_WORDS.get(wordOf(key)), pattern };
  }
  return undefined;
}

/** Finds the numbered people and sessions anywhere in the names: `scan_patient01_a`, `Case 7 left`. */
export function findWordedKeys(files: readonly NamedFile[]): KeyInPaths[] {
  const found = new Map<string, KeyInPaths>();
  for (const { path, stem, label } of files) {
    for (const [, start, number, mark] of stem.matchAll(NUMBERED_WORD)) {
      const word = wordOf(start!);
      const kind = KEY_WORDS.get(word);
      if ((kind !== 'identity' && kind !== 'session') || word === label?.toLowerCase()) continue;
      if (mark === '' && !SURE_WORDS.includes(word)) continue;
      const pattern = `{*}${start}{identity}${mark && `${mark}{*}`}`;
      valueFor(found, pattern, () => ({ example: nameOf(path), key: start! + number, kind, pattern }));
    }
  }
  return [...found.values()];
}

/** Finds the folders that are named after something shared and numbered, `patient_01`, or within a class are codes. */
export function findKeysInFolders(files: readonly NamedFile[]): KeyInPaths[] {
  const found = new Map<string, KeyInPaths>();
  for (const [folder, label] of new Map(files.map((file) => [folderOf(file.path), file.label]))) {
    for (const key of folder.split('/')) {
      const start = NUMBERED_FOLDER.exec(key)?.[1];
      const isCode = CODED_FOLDER.test(key) && label !== undefined && label !== key;
      const kind = KEY_WORDS.get(wordOf(key)) ?? (isCode ? 'identity' : undefined);
      if (start === undefined || kind === undefined) continue;
      valueFor(found, start, () => ({ example: folder, key, kind, pattern: `${start}{${kind}}/{**}` }));
    }
  }
  return [...found.values()];
}

function wordOf(key: string): string {
  return /^\p{L}*/u.exec(key)![0].toLowerCase();
}
