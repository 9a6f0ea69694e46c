import { z } from 'zod';
import { ASSET_TYPES } from '../model/asset.js';
import { MANIFEST_FORMAT, MANIFEST_FORMAT_VERSION, type ManifestLine } from '../model/manifest.js';
import { STRATEGIES } from '../model/split-settings.js';

// Objects allow further fields: a later release may add some without raising the format version.

const text = (meaning: string): z.ZodString => z.string().describe(meaning);
const digest = (meaning: string): z.ZodString => text(meaning).regex(/^[0-9a-f]{64}$/);
const count = z.int().nonnegative();
const splitRef = { name: z.string(), version: count };

const linkSchema = z.object({
  from: text("Where the link starts, if not at the line's asset: an entity, or an asset with no line.").optional(),
  kind: text('derived_from, same_as, or the kind of the entity that it leads to.'),
  to: text("An asset's ID, or an entity as kind:key."),
  pending: z.literal(true).describe('It does not bind until someone confirms it.').optional(),
  operation: z.string().optional(),
  region: z.string().optional(),
  frame: z.number().optional(),
  start: z.number().describe('Seconds into the recording or parent video.').optional(),
  end: z.number().optional(),
});

export const manifestLineSchema = z
  .object({
    id: z.string(),
    group: text('The ID of its group in this split.'),
    partition: text('Null if the asset is excluded.').nullable(),
    exclusion: text('Why it is excluded, or null.').nullable(),
    sha256: digest("Of the asset's bytes, or null for a record without any.").nullable(),
    labels: z.array(z.string()),
    alsoIn: z.array(z.string()).describe('Further partitions in an imported split, which is a leak.').optional(),
    rule: text('What placed it.').optional(),
    type: z.enum(ASSET_TYPES),
    collection: z.string(),
    path: text("Relative to the collection's root.").optional(),
    labelCounts: z.record(z.string(), z.number()).describe('Objects per label.').optional(),
    annotationHash: text('Of its boxes, masks and other annotations.').optional(),
    contentHash: text("Of the cells that stand for a record's content.").optional(),
    commonBytes: z.literal(true).describe('Its bytes join nothing, as those of a blank picture do not.').optional(),
    augmented: z.literal(true).optional(),
    capturedAt: text('ISO 8601. Without a zone it counts as UTC.').optional(),
    labelledAt: z.string().optional(),
    license: z.string().optional(),
    consent: z.string().optional(),
    links: z.array(linkSchema).optional(),
    contains: z.array(z.string()).describe('The assets that it is confirmed to hold or overlap.').optional(),
    file: text("Where the export holds the asset's bytes. Always the last field.").optional(),
  })
  .meta({ title: 'One line of manifest.jsonl' }) satisfies z.ZodType<ManifestLine>;

export const manifestHeaderSchema = z
  .object({
    format: z.literal(MANIFEST_FORMAT),
    formatVersion: z.literal(MANIFEST_FORMAT_VERSION),
    split: z.object({ ...splitRef, state: z.enum(['IMPORTED', 'DRAFT', 'FROZEN']) }),
    revision: count.describe("The catalog's revision that the lines describe."),
    collections: z.array(z.string()),
    claim: z.object({
      ...splitRef,
      description: z.string(),
      binds: z.array(z.string()).describe('The entity kinds that must not cross.'),
      bindsOwnKinds: z.boolean().describe('Kinds that are not built in must not cross either.'),
      copiesNeedReview: z.boolean(),
      minCopyScore: z.number(),
    }),
    weakerClaim: text('What the claim gives up.').optional(),
    settings: z
      .object({ strategy: z.enum(STRATEGIES), seed: count })
      .describe("The strategy and seed, with the strategy's own settings. Null in an imported split.")
      .nullable(),
    extends: z.object(splitRef).optional(),
    waivers: z.array(z.string()).describe('The checks whose unresolved findings were accepted at the freeze.'),
    labelGuide: z.object({ ...splitRef, sha256: digest("Of the guide's content.") }).nullable(),
    assets: count.describe('The number of lines.'),
    excludedAssets: count,
    partitions: z.array(
      z.object({
        name: z.string(),
        domain: text('The domain that a leave-one-out fold holds.').optional(),
        assets: count,
        checksum: digest('Of its content and annotations, whatever the paths.'),
      }),
    ),
    checksum: digest('Of the split: the same in every export of it.'),
    redactedFrom: digest('The checksum that it was frozen with, before something was erased.').optional(),
    manifestSha256: digest('Of the bytes of manifest.jsonl.'),
    filesSha256: digest('Of the bytes of manifest.files.jsonl.').optional(),
    headerSha256: digest('Of the other fields of this header, as canonical JSON.'),
  })
  .meta({ title: 'manifest.header.json' });

export const otherFileSchema = z
  .object({ file: text("Relative to the export's folder."), sha256: digest('Of its bytes.') })
  .meta({ title: 'One line of manifest.files.jsonl' });

/** The JSON Schemas that are published, by file name. */
export function manifestJsonSchemas(): Record<string, unknown> {
  const schemas = { line: manifestLineSchema, header: manifestHeaderSchema, file: otherFileSchema };
  return Object.fromEntries(
    Object.entries(schemas).map(([name, schema]) => [`${name}.schema.json`, z.toJSONSchema(schema, { io: 'input' })]),
  );
}
