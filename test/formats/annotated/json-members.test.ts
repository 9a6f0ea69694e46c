import { describe, expect, it } from '@jest/globals';
import fc from 'fast-check';
import { parseJson, stringifyJson } from '../../../src/formats/annotations/json.js';
import { jsonMembers } from '../../../src/formats/coco/json-members.js';
import { aFile } from '../../support/scratch.js';

async function reassembled(text: string, chunkBytes: number) {
  const bytes = Buffer.from(text);
  const values = new Map<string, unknown>();
  for await (const members of jsonMembers(aFile('a.json', bytes), chunkBytes)) {
    for (const { key, isElement, text: piece, offset, length } of members) {
      expect(bytes.toString('utf8', offset, offset + length)).toBe(piece);
      const elements = piece.trim() === '' ? [] : [JSON.parse(piece)];
      values.set(key, isElement ? [...((values.get(key) ?? []) as unknown[]), ...elements] : elements[0]);
    }
  }
  return Object.fromEntries(values);
}

describe('cutting a JSON file into members', () => {
  it('agrees with JSON.parse wherever the chunks end', async () => {
    const tricky = fc.string({ unit: fc.constantFrom(...'"\\[]{},:é🙂 a') });
    const value = fc.oneof(
      tricky,
      fc.jsonValue({ maxDepth: 2 }),
      fc.array(fc.oneof(tricky, fc.jsonValue({ maxDepth: 2 }))),
    );
    await fc.assert(
      fc.asyncProperty(
        fc.dictionary(tricky, value, { maxKeys: 4 }),
        fc.nat(2),
        fc.integer({ min: 5, max: 60 }),
        async (object, indent, chunk) => {
          const text = JSON.stringify(object, null, indent);
          expect(JSON.stringify(await reassembled(text, chunk))).toBe(JSON.stringify(JSON.parse(text)));
        },
      ),
      { seed: 1, numRuns: 80 },
    );
  });

  it.each(['{"a":[1,2', '{"a":"b', '{"a":1}{"a":2}', ''])('refuses %j', async (text) => {
    await expect(reassembled(text, 64)).rejects.toHaveProperty('name', 'SyntaxError');
  });

  it("keeps 64-bit IDs and Python's NaN, and digits in text as text", () => {
    const text =
      '{"id":18446744073709551615,"note":"\\": 12345678901234567890","x":0.12345678901234568,"y":[NaN,-Infinity]}';
    expect(stringifyJson(parseJson(text))).toBe(text);
  });
});
