import { z } from 'zod';
import { listProblems, UserError } from '../model/errors.js';
import type { LabelGuideContent } from '../model/label-guide.js';
import { compareText } from '../model/order.js';
import { requireFile } from './require-file.js';
import { readWholeText } from './table/text.js';

const phrase = z.string().trim().min(1);

// Strict, since a misspelt `anchor:` would otherwise vanish from the guide and from its checksum.
const guideSchema = z.strictObject({
  classes: z
    .array(
      z.strictObject({ name: phrase, definition: z.string().trim().default(''), anchors: z.array(phrase).default([]) }),
    )
    .min(1)
    .refine((classes) => new Set(classes.map(({ name }) => name)).size === classes.length, 'a class is listed twice'),
  rules: z.array(phrase).default([]),
  disagreements: z.array(z.strictObject({ asset: phrase.optional(), case: phrase, resolution: phrase })).default([]),
});

const REMEDY =
  'Give classes (name, definition, anchors), and optionally rules and disagreements (asset, case, resolution).';

/** A guide with its defaults filled in, and its classes in order, so that reordering them changes no checksum. */
export function checkLabelGuide(value: unknown, what: string): LabelGuideContent {
  const { data, error } = guideSchema.safeParse(value);
  if (data) return { ...data, classes: data.classes.sort((a, b) => compareText(a.name, b.name)) };
  const problems = error.issues.map(({ path, message }) => `${path.join('.') || 'the guide'}: ${message}`);
  throw new UserError('INVALID_GUIDE', listProblems(`${what} cannot be used:`, problems), REMEDY);
}

/** Reads a guide in YAML or JSON. Every value stays text, so the classes `007` and `no` keep their names. */
export async function readLabelGuide(file: string): Promise<LabelGuideContent> {
  requireFile(file);
  const { parseDocument } = await import('yaml');
  const document = parseDocument(await readWholeText(file), { schema: 'failsafe' });
  const [error] = document.errors;
  if (error) throw new UserError('INVALID_GUIDE', `${file} is not valid YAML or JSON: ${error.message}`, REMEDY);
  return checkLabelGuide(document.toJS(), file);
}
