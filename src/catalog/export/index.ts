export {
  EXPORT_FORMATS,
  type ExportFormat,
  type ExportOptions,
  type ExportResult,
  exportSplit,
} from './export-split.js';
export { type FixOptions, type FixResult, fix } from './fix.js';
