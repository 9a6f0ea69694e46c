import { AssetResolver } from './asset.js';
import { CatalogResolver } from './catalog.js';
import { EdgeResolver } from './edge.js';
import { EntityResolver, RecordingResolver, SceneResolver } from './entity.js';
import { GraphNodeResolver, GroupResolver } from './group.js';
import { LineageResolver } from './lineage.js';
import { PlacementResolver, SplitResolver } from './split.js';

export const RESOLVERS = [
  AssetResolver,
  CatalogResolver,
  EdgeResolver,
  EntityResolver,
  GraphNodeResolver,
  GroupResolver,
  LineageResolver,
  PlacementResolver,
  RecordingResolver,
  SceneResolver,
  SplitResolver,
] as const;
