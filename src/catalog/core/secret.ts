import { createHmac, randomBytes } from 'node:crypto';
import type { DocumentType } from '../../model/document.js';
import type { Catalog } from './catalog.js';
import { writeRevision } from './draft.js';
import { type View, viewOf } from './view.js';

const SECRET: DocumentType<{ hex: string }> = { label: 'Secret' };
const NAME = 'keying';

/** 96 bits, in hex. */
const KEYED_LENGTH = 24;

/** Turns a name into one that cannot be guessed or traced back without the catalog. Each `purpose` has its own. */
export type Keyer = (purpose: 'public' | 'public group' | 'forgotten', text: string) => string;

/** The catalog's keyer, if it has made its secret yet. */
export async function findKeyer({ graph, at }: View): Promise<Keyer | undefined> {
  const [secret] = await graph.getDocuments(at, SECRET, [NAME]);
  if (!secret) return undefined;
  const key = Buffer.from(secret.hex, 'hex');
  return (purpose, text) => createHmac('sha256', key).update(`${purpose} ${text}`).digest('hex').slice(0, KEYED_LENGTH);
}

/** The catalog's keyer. Its secret is made on first use, and no command or query ever shows it. */
export async function keyerOf(catalog: Catalog): Promise<Keyer> {
  const known = await findKeyer(await viewOf(catalog));
  if (known) return known;
  await writeRevision(catalog, { action: 'make a secret' }, async (draft) => {
    if (!(await findKeyer(draft.base)))
      await draft.putDocuments(SECRET, [[NAME, { hex: randomBytes(32).toString('hex') }]]);
    return {};
  });
  return keyerOf(catalog);
}
