export { type IngestResult, ingest } from './ingest.js';
export type { IngestOptions } from './plan-ingest.js';
