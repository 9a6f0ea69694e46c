export * from './catalog/audit/index.js';
export { Catalog, type OpenCatalogOptions, openCatalog } from './catalog/core/catalog.js';
export * from './catalog/export/index.js';
export * from './catalog/grouping/index.js';
export * from './catalog/ingest/index.js';
export * from './catalog/scan/index.js';
export * from './catalog/similarity/index.js';
export * from './catalog/splits/index.js';
export { UserError } from './model/errors.js';
