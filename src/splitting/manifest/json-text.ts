const [SPACE, QUOTE, BACKSLASH, FIRST_SURROGATE] = [0x20, 0x22, 0x5c, 0xd800];

/** As `JSON.stringify`, and several times quicker for the plain text that nearly all IDs and labels are. */
export function quote(text: string | null | undefined): string {
  if (text === null || text === undefined) return 'null';
  for (let i = 0; i < text.length; i++) {
    const unit = text.charCodeAt(i);
    if (unit < SPACE || unit === QUOTE || unit === BACKSLASH || unit >= FIRST_SURROGATE) return JSON.stringify(text);
  }
  return `"${text}"`;
}

export function quoteAll(texts: readonly string[]): string {
  return `[${texts.length === 1 ? quote(texts[0]) : texts.map(quote).join()}]`;
}
