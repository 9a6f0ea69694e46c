export { type ScanMethod, scanMethods } from './methods.js';
export { type ScanOptions, type ScanResult, scan, type UncheckedAsset } from './scan.js';
export { fingerprintShard, type Shard, type ShardResult } from './shard.js';
