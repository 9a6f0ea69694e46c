export { type CopyOptions, type CopyResult, copyCatalog } from './copy.js';
