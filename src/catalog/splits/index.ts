export type { ManifestHeader, ManifestLine, ManifestLink } from '../../model/manifest.js';
export type { Split } from '../../model/split.js';
export type { SplitSettings } from '../../model/split-settings.js';
export type { LabelCount } from '../../splitting/label-counts.js';
export { createSplit, type SplitResult } from './create-split.js';
export { getSplit, listSplits, listSplitVersions } from './read-splits.js';
export type { SplitOptions } from './split-options.js';
