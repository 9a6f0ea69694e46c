import { Ctx, Resolver, Root } from 'type-graphql';
import type { Estimates, LeakCost, Prediction, Score, SubsetScore } from '../../model/score.js';
import type { RequestContext } from '../context.js';
import { arg, optionalArg, query, resolved, splitArg } from '../decorators.js';
import { WHOLE_CATALOG_COST } from '../limits.js';
import { type Connection, loadPage, type PageArgs, pageArgs, sliceOf } from '../paging.js';
import {
  type EstimateType,
  type LeakCostType,
  PredictionInput,
  ScoreInput,
  ScoreType,
  SliceScoreConnection,
} from '../types/score.js';
import { recordOf } from '../types/split-input.js';

@Resolver(() => ScoreType)
export class ScoreResolver {
  @query(ScoreType, "What a split's leak added to a model's score. It scans nothing.", { cost: WHOLE_CATALOG_COST })
  async score(
    @splitArg() split: string,
    @arg('predictions', [PredictionInput], 'One for each evaluation asset.') predictions: PredictionInput[],
    @optionalArg('options', ScoreInput, 'By default, the test partition as a whole.') options: ScoreInput = {},
    @Ctx() { view, catalog, backend }: RequestContext,
  ): Promise<object> {
    const rows = predictions.map(predictionOf);
    const score = await backend.workshop.run({ catalog }, 'score', split, rows, { ...options, revision: view.at });
    return { ...score, ...costOf(score) };
  }

  @resolved(SliceScoreConnection, 'One for each value of what `by` named.')
  slices(@Root() { slices }: Pick<Score, 'slices'>, @pageArgs() page: PageArgs): Promise<Connection<object>> {
    return loadPage(
      sliceOf('slices', slices, page, ({ by, value }) => JSON.stringify([by, value])),
      (slice) => ({ ...slice, ...costOf(slice) }),
    );
  }
}

function predictionOf({ metrics, ...prediction }: PredictionInput): Prediction {
  return { ...prediction, metrics: metrics && recordOf(metrics.map(({ name, value }) => [name, value])) };
}

function costOf({ all, leaked, clean, inflation }: LeakCost): LeakCostType {
  const subsetOf = (subset: SubsetScore): LeakCostType['all'] => ({ ...subset, metrics: listed(subset.metrics) });
  return { all: subsetOf(all), leaked: subsetOf(leaked), clean: subsetOf(clean), inflation: listed(inflation) };
}

function listed(estimates: Estimates): EstimateType[] {
  return Object.entries(estimates).map(([metric, { value, interval }]) => {
    return { metric, value, low: interval?.[0], high: interval?.[1] };
  });
}
