import type { ReactNode } from 'react';

/** Roboflow turns `a.jpg` into `a_jpg.rf.<digest>.jpg`, and the digest tells a person nothing. */
const EXPORT_DIGEST = /_[a-z]{3,4}\.rf\.[\da-f]{32}(?=\.\w+$)/i;
const LONGEST_NAME = 44;
const KEPT_AT_END = 11;

/** "K_FOLD" as "K fold". */
export function inWords(code: string): string {
  return code[0]!.toUpperCase() + code.slice(1).toLowerCase().replace(/[_-]/g, ' ');
}

/** What follows an ID's last slash, for where there is little room. */
export function shortName(id: string): string {
  return (id.slice(id.lastIndexOf('/') + 1) || id).replace(EXPORT_DIGEST, '');
}

/** An entity's ID without its kind, for where that stands beside it. */
export function keyOf(id: string): string {
  return id.slice(id.indexOf(':') + 1);
}

/** Keeps both ends: names that start alike mostly differ in a number at the end. */
export function shortened(name: string, length: number): string {
  const letters = [...name];
  if (letters.length <= length) return name;
  const start = Math.floor(length * 0.4);
  return `${letters.slice(0, start).join('')}…${letters.slice(start + 1 - length).join('')}`;
}

/** A sentence with the long ones among these IDs cut down to their names, for where the IDs stand beside it. */
export function abridge(sentence: string, ...ids: string[]): string {
  const long = ids.filter((id) => id.length > LONGEST_NAME);
  return long.reduce((text, id) => text.replaceAll(id, () => shortened(shortName(id), LONGEST_NAME)), sentence);
}

/** A name on one line, which loses its middle where it does not fit. */
export function Name({ children }: { children: string }): ReactNode {
  const letters = [...children];
  return (
    <span className="ends">
      <span>{letters.slice(0, -KEPT_AT_END).join('')}</span>
      <span>{letters.slice(-KEPT_AT_END).join('')}</span>
    </span>
  );
}
