import type { Command } from 'commander';
import type { EmbeddingResult } from '../catalog/similarity/embed.js';
import { UserError } from '../model/errors.js';
import { countOf, formatCount } from '../model/phrases.js';
import { decimalNumber } from './arguments.js';
import { listReasons } from './asset-reasons.js';
import type { Session } from './session.js';

export interface EmbeddingFlags {
  model?: string | true;
  vectors?: string;
  vectorIds?: string;
  space?: string;
  minRelatedScore?: number;
}

export function addEmbeddingOptions(command: Command): Command {
  return command
    .option(
      '--model [name-or-dir]',
      'also find related pictures with an ONNX model from Hugging Face or a folder (default: DINOv2 small)',
    )
    .option('--vectors <file>', 'also find related assets with your own vectors, in .npy or Parquet')
    .option('--vector-ids <file>', "the IDs of the .npy file's rows, one a line")
    .option('--space <name>', "what to call those vectors, as NAME or NAME@VERSION (default: the file's name)")
    .option(
      '--min-related-score <score>',
      "the lowest cosine of a related pair (default: from each collection's scores)",
      decimalNumber,
    );
}

/** Does what the flags ask for, which may be nothing. */
export async function runEmbeddingOptions(
  { catalog, job }: Session,
  flags: EmbeddingFlags,
): Promise<EmbeddingResult[]> {
  const { model, vectors, vectorIds: ids, space, minRelatedScore: minScore } = flags;
  if (vectors === undefined && (ids ?? space ?? (model ? undefined : minScore)) !== undefined) {
    throw new UserError(
      'INVALID_OPTIONS',
      '--vector-ids and --space need --vectors, and --min-related-score needs it or --model.',
      'Add that option, or leave these out.',
    );
  }
  const results: EmbeddingResult[] = [];
  if (vectors !== undefined) {
    const { importVectors } = await import('../catalog/similarity/supply-vectors.js');
    results.push(await importVectors(catalog, vectors, { ...job, ids, space, minScore }));
  }
  if (model !== undefined) {
    const { embed } = await import('../catalog/similarity/embed.js');
    results.push(await embed(catalog, { ...job, model: model === true ? undefined : model, minScore }));
  }
  return results;
}

export function describeRelated({ space, embedded, vectors, edges, thresholds, skipped }: EmbeddingResult): string[] {
  return [
    `${space}: ${countOf(embedded, 'asset')} embedded, ${formatCount(vectors)} in all; ${countOf(edges, 'new RELATED edge')} to review.`,
    ...thresholds.map(({ collection, minScore, backgroundScore }) => {
      const basis =
        backgroundScore === undefined
          ? 'as you set'
          : `where unrelated neighbours score about ${backgroundScore.toFixed(2)}`;
      return `  ${collection}: related from ${minScore.toFixed(2)}, ${basis}`;
    }),
    ...listReasons(`${formatCount(skipped.length)} skipped:`, skipped),
  ];
}
