const SIGNATURE = 'Apple iOS\0';
const DIRECTORY_AT = 14;
const ENTRY_BYTES = 12;
const BURST_UUID = 0x000b;

/** The burst ID in an iPhone's maker note: a big-endian TIFF directory, which the EXIF parser leaves as bytes. */
export function readAppleNote(bytes: Uint8Array): string | undefined {
  const note = Buffer.from(bytes);
  if (note.length < DIRECTORY_AT + 2 || note.toString('latin1', 0, SIGNATURE.length) !== SIGNATURE) return undefined;
  const end = Math.min(note.length, DIRECTORY_AT + 2 + note.readUInt16BE(DIRECTORY_AT) * ENTRY_BYTES);
  for (let entry = DIRECTORY_AT + 2; entry + ENTRY_BYTES <= end; entry += ENTRY_BYTES) {
    if (note.readUInt16BE(entry) !== BURST_UUID) continue;
    const [length, start] = [note.readUInt32BE(entry + 4), note.readUInt32BE(entry + 8)];
    return note.toString('latin1', start, start + length);
  }
  return undefined;
}
