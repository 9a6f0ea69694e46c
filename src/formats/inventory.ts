import { z } from 'zod';
import { UserError } from '../model/errors.js';
import { BadRows } from './bad-rows.js';
import { readLines } from './table/text.js';

const INVENTORY_VERSION = 1;

const digest = z.string().regex(/^[0-9a-f]{64}$/);
const headerSchema = z.object({ unseenInventory: z.number(), fingerprintRecipe: z.string().optional() });
const entrySchema = z
  .object({ sha256: digest.optional(), contentHash: z.string().optional(), fingerprint: z.base64().optional() })
  .refine(({ sha256, contentHash }) => (sha256 ?? contentHash) !== undefined);

/** One picture or record, with nothing that names or shows it. */
export type InventoryEntry = z.infer<typeof entrySchema>;

export interface Inventory {
  /** Of bytes and of decoded content alike. */
  hashes: Set<string>;
  fingerprints: string[];
  fingerprintRecipe?: string;
}

/** The lines of an inventory: a header, then each distinct entry, sorted so that their order tells nothing. */
export function inventoryLines(entries: readonly InventoryEntry[], fingerprintRecipe?: string): string[] {
  const lines = [...new Set(entries.map((entry) => JSON.stringify(entry)))].sort();
  return [JSON.stringify({ unseenInventory: INVENTORY_VERSION, fingerprintRecipe }), ...lines];
}

/** Reads an inventory of ours, or any list with a SHA-256 on each line, such as `sha256sum` writes or a CSV holds. */
export async function readInventory(file: string): Promise<Inventory> {
  const inventory: Inventory = { hashes: new Set(), fingerprints: [] };
  const bad = new BadRows(file, 'BAD_INVENTORY');
  const remedy = 'Give a file from `unseen export --format inventory`, or one with a SHA-256 on each line.';
  let kind: 'ours' | 'list' | undefined;
  for await (const lines of readLines(file)) {
    for (const { line, text } of lines) {
      const header = kind === undefined ? headerSchema.safeParse(parseJson(text)).data : undefined;
      if (header) {
        if (header.unseenInventory > INVENTORY_VERSION) {
          throw new UserError('NEWER_FORMAT', `${file} was written by a later release.`, 'Upgrade Unseen.');
        }
        [kind, inventory.fingerprintRecipe] = ['ours', header.fingerprintRecipe];
        continue;
      }
      const entry = kind === 'ours' ? entrySchema.safeParse(parseJson(text)).data : listedEntry(text);
      // Lines before the first checksum are titles.
      if (!entry && kind !== undefined && !/^(#|[,;\s]*$)/.test(text)) bad.add(line, 'no SHA-256', remedy);
      if (!entry) continue;
      kind ??= 'list';
      for (const hash of [entry.sha256, entry.contentHash]) if (hash !== undefined) inventory.hashes.add(hash);
      if (entry.fingerprint !== undefined) inventory.fingerprints.push(entry.fingerprint);
    }
  }
  bad.throwIfAny();
  if (inventory.hashes.size === 0) throw new UserError('BAD_INVENTORY', `${file} lists no SHA-256.`, remedy);
  return inventory;
}

function listedEntry(text: string): InventoryEntry | undefined {
  const sha256 = /\b[0-9a-f]{64}\b/i.exec(text)?.[0].toLowerCase();
  return sha256 === undefined ? undefined : { sha256 };
}

function parseJson(text: string): unknown {
  try {
    return JSON.parse(text);
  } catch {
    return undefined;
  }
}
