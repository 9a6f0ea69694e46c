import { isAscii } from 'node:buffer';
import { createReadStream } from 'node:fs';
import { UserError } from '../../model/errors.js';

/** What editors and spreadsheets save. */
const ENCODINGS = ['utf-8', 'utf-16', 'windows-1252'];

interface Decoder {
  write(bytes: Buffer): string;
}

/** A text file in pieces that each end where a line does, with `\n` for every kind of line end. */
export async function* readText(file: string): AsyncGenerator<string> {
  let decoder: Decoder | undefined;
  let rest = '';
  for await (const bytes of createReadStream(file) as AsyncIterable<Buffer>) {
    // ASCII says nothing about the encoding, and a long table's first accent may come late.
    if (!decoder && !isAscii(bytes)) decoder = await decoderFor(bytes, file);
    const text = decoder ? decoder.write(bytes) : bytes.toString('latin1');
    const end = Math.max(text.lastIndexOf('\n'), text.slice(0, -1).lastIndexOf('\r')) + 1;
    if (end > 0) yield (rest + text.slice(0, end)).replace(/\r\n?/g, '\n');
    rest = end > 0 ? text.slice(end) : rest + text;
  }
  if (rest !== '') yield `${rest}\n`.replace(/\r\n?/g, '\n');
}

/** A small text file in one piece. */
export async function readWholeText(file: string): Promise<string> {
  let text = '';
  for await (const piece of readText(file)) text += piece;
  return text;
}

async function decoderFor(bytes: Buffer, file: string): Promise<Decoder> {
  const [{ detect }, { default: iconv }] = await Promise.all([import('jschardet'), import('iconv-lite')]);
  const { encoding } = detect(bytes, { detectEncodings: ENCODINGS });
  if (encoding) return iconv.getDecoder(encoding as 'utf-8');
  throw new UserError('NOT_TEXT', `${file} is not text in UTF-8, UTF-16 or Windows-1252.`, 'Save it as CSV in UTF-8.');
}

/** A line of a text file, counted from 1. */
export interface Line {
  line: number;
  text: string;
}

/** The lines of a text file that are not blank, trimmed, in batches. */
export async function* readLines(file: string): AsyncGenerator<Line[]> {
  let line = 0;
  for await (const piece of readText(file)) {
    const lines = piece.slice(0, -1).split('\n');
    yield lines.map((text) => ({ line: ++line, text: text.trim() })).filter(({ text }) => text !== '');
  }
}
