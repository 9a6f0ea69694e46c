import { createReadStream } from 'node:fs';
import { readFile } from 'node:fs/promises';

/** What editors and spreadsheets save. A long table's first accent may come last, so the detector sees all of it. */
const DETECTION = {
  includeEncodings: ['utf-8', 'utf-16', 'utf-16-le', 'utf-16-be', 'windows-1252'],
  maxBytes: Number.MAX_SAFE_INTEGER,
};

/** A line of a text file, counted from 1. */
export interface Line {
  line: number;
  text: string;
}

/** A text file that is streamed from its start at each call. */
export interface OpenText {
  /** Each piece ends where a line does, with `\n` for every kind of line end. */
  pieces(): AsyncGenerator<string>;
  /** The lines that are not blank, trimmed, in batches. */
  lines(): AsyncGenerator<Line[]>;
}

export async function openText(file: string): Promise<OpenText> {
  const [{ chardet }, { default: iconv }] = await Promise.all([import('jschardet'), import('iconv-lite')]);
  // It names none for text that starts as a binary format does, such as `BM001.jpg`.
  const encoding = (chardet.detect(await readFile(file), DETECTION).encoding ?? 'utf-8') as 'utf-8';

  async function* pieces(): AsyncGenerator<string> {
    const decoder = iconv.getDecoder(encoding);
    let rest = '';
    for await (const bytes of createReadStream(file)) {
      const text = decoder.write(bytes);
      const end = Math.max(text.lastIndexOf('\n'), text.slice(0, -1).lastIndexOf('\r')) + 1;
      if (end > 0) yield (rest + text.slice(0, end)).replace(/\r\n?/g, '\n');
      rest = end > 0 ? text.slice(end) : rest + text;
    }
    rest += decoder.end() ?? '';
    if (rest !== '') yield `${rest}\n`.replace(/\r\n?/g, '\n');
  }

  async function* lines(): AsyncGenerator<Line[]> {
    let line = 0;
    for await (const piece of pieces()) {
      const texts = piece.slice(0, -1).split('\n');
      yield texts.map((text) => ({ line: ++line, text: text.trim() })).filter(({ text }) => text !== '');
    }
  }
  return { pieces, lines };
}

/** A small text file in one piece. */
export async function readWholeText(file: string): Promise<string> {
  let text = '';
  for await (const piece of (await openText(file)).pieces()) text += piece;
  return text;
}

/** The lines of a text file that are not blank, trimmed. */
export async function readLines(file: string): Promise<Line[]> {
  const all: Line[] = [];
  for await (const batch of (await openText(file)).lines()) for (const line of batch) all.push(line);
  return all;
}
