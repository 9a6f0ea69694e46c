export type { EmbeddingSpace, RelatedThreshold } from '../../model/embedding.js';
export { type Calibration, type CalibrationOptions, calibrate, type Precision, type ScoreBand } from './calibration.js';
export { type ListEdgesOptions, listEdges } from './edges.js';
export { DEFAULT_MODEL, type EmbeddingResult, type EmbedOptions, embed } from './embed.js';
export { type QueueItem, type QueueKind, type QueueOptions, type ReviewQueue, reviewQueue } from './queue.js';
export { type SimilarAsset, type SimilarOptions, similar } from './similar.js';
export { listSpaces } from './spaces.js';
export {
  type ImportVectorsOptions,
  importVectors,
  type PutVectorsOptions,
  putVectors,
  type SuppliedVector,
} from './supply-vectors.js';
