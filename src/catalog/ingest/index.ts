export { type IngestResult, ingest } from './ingest.js';
export type { IngestOptions } from './plan-ingest.js';
export { type AssetInput, putAssets } from './put-assets.js';
