import { AssetResolver } from './asset.js';
import { AuditResolver, EvidencePairResolver, FindingResolver, PlacedAssetResolver } from './audit.js';
import { CatalogResolver } from './catalog.js';
import { EdgeResolver } from './edge.js';
import { EntityResolver, RecordingResolver, SceneResolver } from './entity.js';
import { ForgetResolver } from './forget.js';
import { GraphNodeResolver, GroupResolver } from './group.js';
import { JobResolver } from './job.js';
import { LabelGuideResolver } from './label-guide.js';
import { LineageResolver } from './lineage.js';
import { ScoreResolver } from './score.js';
import { SimilarityResolver } from './similarity.js';
import { PlacementResolver, SplitResolver } from './split.js';
import { SplittingResolver } from './splitting.js';
import { UseResolver } from './use.js';

export const RESOLVERS = [
  AssetResolver,
  AuditResolver,
  CatalogResolver,
  EdgeResolver,
  EntityResolver,
  EvidencePairResolver,
  FindingResolver,
  ForgetResolver,
  GraphNodeResolver,
  GroupResolver,
  JobResolver,
  LabelGuideResolver,
  LineageResolver,
  PlacedAssetResolver,
  PlacementResolver,
  RecordingResolver,
  SceneResolver,
  ScoreResolver,
  SimilarityResolver,
  SplitResolver,
  SplittingResolver,
  UseResolver,
] as const;
