import { Float, ID, Int } from 'type-graphql';
import { field, inputType, objectType, optional } from '../decorators.js';
import { connectionType } from '../paging.js';
import { FigureType } from './audit.js';

@inputType('PredictionInput', 'What a model made of one asset. It needs a `prediction`, `metrics` or both.')
export class PredictionInput {
  @field(ID, "The asset's ID or path, or its file name or stem where that is unique.") id!: string;
  @optional([String], 'The predicted label. Several are compared as a set.') prediction?: string[];
  @optional([String], "The true label, in place of the catalog's.") label?: string[];
  @optional([FigureType], 'Per-asset measures, such as `iou`, of which the mean is given.') metrics?: FigureType[];
}

@inputType('ScoreInput', 'How to score predictions.')
export class ScoreInput {
  @optional(String, "By default the split's own claim, else `identities`.") claim?: string;
  @optional([String], 'Scored together; by default `test` if it has predictions.') partitions?: string[];
  @optional([String], 'Also score each value of these: `class`, an entity kind or an attribute.') by?: string[];
  @optional(Int, '1,000 by default; 0 gives no intervals.') resamples?: number;
  @optional(Int, 'For the resampling.') seed?: number;
}

@objectType('Estimate', 'A metric, with its 95% interval from resampling whole groups.')
export class EstimateType {
  @field(String, '`accuracy`, `balancedAccuracy`, `macroF1`, `mcc`, or a per-asset measure.') metric!: string;
  @field(Float, 'Its value.') value!: number;
  @optional(Float, "The interval's lower end. Null with fewer than two groups.") low?: number;
  @optional(Float, 'Its upper end.') high?: number;
}

@objectType('SubsetScore', 'The score on some evaluation assets.')
class SubsetScoreType {
  @field(Int, 'How many assets.') assets!: number;
  @field(Int, 'How many groups.') groups!: number;
  @field([EstimateType], 'Empty where there are no assets.') metrics!: EstimateType[];
}

@objectType('LeakCost', 'What a leak added to a score.')
export class LeakCostType {
  @field(SubsetScoreType, 'On all the assets.') all!: SubsetScoreType;
  @field(SubsetScoreType, 'On those that leaked.') leaked!: SubsetScoreType;
  @field(SubsetScoreType, 'On the others.') clean!: SubsetScoreType;
  @field([EstimateType], 'The score on all less the score on the clean ones.') inflation!: EstimateType[];
}

@objectType('SliceScore', 'The score on the assets with one class, key or value.')
class SliceScoreType extends LeakCostType {
  @field(String, '`class`, an entity kind or an attribute.') by!: string;
  @optional(String, 'Null for the assets that have none.') value?: string;
}

export const SliceScoreConnection = connectionType('SliceScore', SliceScoreType);

@objectType('Score', "A model's score on all, leaked and clean evaluation assets.")
export class ScoreType extends LeakCostType {
  @field(String, "The claim's name.") claim!: string;
  @field([String], 'The partitions that were scored, together.') partitions!: string[];
  @field(Int, 'How often the groups were resampled.') resamples!: number;
  @field(Int, 'The seed of the resampling.') seed!: number;
  @field(Int, 'How many assets of those partitions had no prediction.') unscored!: number;
  @field(Int, 'How many predictions were for other assets.') ignored!: number;
  @field([String], 'What to know before quoting it.') warnings!: string[];
}
