import { Float, ID, Int } from 'type-graphql';
import type { QueueKind } from '../../catalog/similarity/queue.js';
import type { EdgeKind, Status } from '../../model/edge.js';
import type { EmbeddingSpace } from '../../model/embedding.js';
import { enumType, field, inputType, objectType, optional } from '../decorators.js';
import { PageInfoType } from '../paging.js';
import { AssetType } from './asset.js';
import { EdgeType } from './edge.js';
import { SceneType } from './entity.js';
import { EDGE_KIND_MEANINGS, EdgeKindEnum, StatusEnum } from './enums.js';

export const QueueKindEnum = enumType<QueueKind>('QueueKind', 'What awaits a verdict.', {
  ...EDGE_KIND_MEANINGS,
  SCENE: 'Many distinct pictures that share a background or template.',
});

@objectType('Crossing', 'A split in which the assets lie in more than one partition.')
class CrossingType {
  @field(String, "The split's name.") split!: string;
  @field([String], 'The partitions.') partitions!: string[];
}

@objectType('MergedGroup', 'A group that a verdict would merge with others.')
class MergedGroupType {
  @field(ID, 'Its ID.') id!: string;
  @field(Int, 'How many assets it has.') size!: number;
}

@objectType('Merge', 'What accepting an edge or scene would make one group.')
class MergeType {
  @field(Int, 'How many groups.') groups!: number;
  @field(Int, 'How many assets they have together.') assets!: number;
  @field([MergedGroupType], 'The largest of them.') largest!: MergedGroupType[];
}

@objectType('PendingScene', 'A scene that awaits a verdict.')
class PendingSceneType {
  @field(SceneType, 'The scene, which lists all its members.') entity!: SceneType;
  @field(Int, 'How many present assets show it.') size!: number;
  @field([AssetType], 'The first 20 of them.') assets!: AssetType[];
  @optional(String, 'Why the scan took them for one scene.') reason?: string;
}

@objectType('QueueItem', 'An edge or a scene that awaits a verdict.')
class QueueItemType {
  @field(ID, 'The `subject` to give `reviewsSubmit`.') id!: string;
  @field(QueueKindEnum, 'What it is.') kind!: QueueKind;
  @optional(EdgeType, 'Null for a scene.') edge?: EdgeType;
  @optional(PendingSceneType, 'Null for an edge.') scene?: PendingSceneType;
  @field([CrossingType], 'The boundaries that it crosses.') crosses!: CrossingType[];
  @field(Boolean, 'Accepting it would be a new leak: it crosses, and nothing joins its assets yet.')
  wouldLeak!: boolean;
  @optional(MergeType, 'Null where accepting it would merge nothing.') merges?: MergeType;
  @field(String, 'What accepting it would do, in plain words.') consequence!: string;
}

@objectType('QueueItemConnection', 'One page of the review queue.')
export class QueueConnection {
  @field([QueueItemType], 'The items of this page.') nodes!: QueueItemType[];
  @field(PageInfoType, 'Where this page ends. Each verdict reorders the queue, so a cursor holds for one revision.')
  pageInfo!: PageInfoType;
  @field(Int, 'How many items all the pages hold.') totalCount!: number;
  @field(Int, 'How many of them would, if accepted, be a new leak. They come first.') crossing!: number;
}

@objectType('Precision', "The share of reviewed edges that were accepted, with Wilson's 95% interval.")
class PrecisionType {
  @field(Float, 'The share.') estimate!: number;
  @field(Float, "The interval's lower end.") low!: number;
  @field(Float, 'Its upper end.') high!: number;
}

@objectType('ScoreBand', 'The edges of one method with about one score.')
class ScoreBandType {
  @field(EdgeKindEnum, 'Their kind.') kind!: EdgeKind;
  @field(String, 'How they were found.') method!: string;
  @field(String, "The method's version.") version!: string;
  @field(StatusEnum, 'What the rule made of them, before any review.') statusByRule!: Status;
  @field(Float, 'The lowest score in the band.') minScore!: number;
  @field(Float, 'Where the next band starts.') maxScore!: number;
  @field(Int, 'How many edges.') edges!: number;
  @field(Int, 'How many a reviewer accepted.') accepted!: number;
  @field(Int, 'How many a reviewer rejected.') rejected!: number;
  @optional(PrecisionType, 'Null until one is reviewed.') precision?: PrecisionType;
}

@objectType('Calibration', 'How often reviewers have accepted edges, by score.')
export class CalibrationType {
  @field(Float, 'The precision wanted of the copies that bind without a review.') targetPrecision!: number;
  @field([ScoreBandType], 'By kind and method, and then from the highest scores down.') bands!: ScoreBandType[];
  @optional(Float, "For a claim's `minCopyScore`. Null while the reviews support none.") suggestedMinCopyScore?: number;
  @field(String, 'What the suggestion rests on, or what it needs.') advice!: string;
}

const VectorSourceEnum = enumType<EmbeddingSpace['source']>('VectorSource', "Where a space's vectors came from.", {
  MODEL: 'A model that the scan ran.',
  SUPPLIED: 'A user.',
});

@objectType('RelatedThreshold', "The score from which one collection's assets count as related.")
export class RelatedThresholdType {
  @field(String, "The collection's name.") collection!: string;
  @field(Float, 'The score.') minScore!: number;
  @optional(Float, 'The median score of near but unrelated assets. Null where a user set the threshold.')
  backgroundScore?: number;
}

@objectType('EmbeddingSpace', 'Vectors that can be compared: those of one version of one model.')
export class EmbeddingSpaceType {
  @field(String, 'Its name.') name!: string;
  @field(String, "A digest of the model's weights, or whatever its supplier called it.") version!: string;
  @field(VectorSourceEnum, 'Where its vectors came from.') source!: string;
  @field(Int, 'The length of each vector.') dimensions!: number;
  @field([RelatedThresholdType], 'By collection.') thresholds!: RelatedThresholdType[];
}

@objectType('SimilarAsset', 'An asset that is near another in an embedding space.')
export class SimilarAssetType {
  @field(AssetType, 'The asset.') asset!: AssetType;
  @field(Float, 'The cosine of the two vectors.') score!: number;
  @optional(EdgeType, 'The edge between the two, if there is one.') edge?: EdgeType;
}

@inputType('EmbeddingInput', "One asset's vector.")
export class EmbeddingInput {
  @field(ID, "The asset's ID.") id!: string;
  @field([Float], 'As long as all the others of its space.') vector!: number[];
}
