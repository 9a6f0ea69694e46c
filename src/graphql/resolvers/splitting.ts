import { Ctx, ID, Resolver, Root } from 'type-graphql';
import { LARGE_GROUP } from '../../catalog/browsing/answers.js';
import type { SplitResult } from '../../catalog/splits/create-split.js';
import type { SplitDiff } from '../../catalog/splits/diff-splits.js';
import { explainPlacement } from '../../catalog/splits/why-placed.js';
import { valueFor } from '../../model/batches.js';
import { splitId } from '../../model/split.js';
import type { RequestContext } from '../context.js';
import {
  arg,
  inputType,
  mutation,
  objectType,
  optional,
  optionalArg,
  query,
  resolved,
  splitArg,
} from '../decorators.js';
import { WALK_COST, WHOLE_CATALOG_COST } from '../limits.js';
import { type Connection, loadPage, type PageArgs, pageArgs, sliceOf } from '../paging.js';
import { mutate, Payload } from '../payload.js';
import { VerdictPolicyInput } from '../types/audit.js';
import { SplitType } from '../types/split.js';
import { SplitInput, splitOptionsOf } from '../types/split-input.js';
import {
  DIFFERENCE_MEANINGS,
  DifferenceConnection,
  type DifferenceKind,
  DifferenceKindEnum,
  PlacementExplanationType,
  SplitDiffType,
  SplitPlanType,
} from '../types/split-outcomes.js';
import { exclusionCounts } from './split.js';

@objectType('SplitCreatePayload', 'The outcome of `splitCreate`.')
class SplitCreatePayload extends Payload {
  @optional(SplitType, 'The draft.') split?: SplitType;
  @optional(SplitPlanType, 'Its balance and warnings.') plan?: SplitPlanType;
}

@inputType('FreezeInput', 'What a split must pass to be frozen, and what is recorded with it.')
class FreezeInput extends VerdictPolicyInput {
  @optional(String, "The label guide to record; by default the catalog's only one.") labelGuide?: string;
}

@objectType('SplitFreezePayload', 'The outcome of `splitFreeze`.')
class SplitFreezePayload extends Payload {
  @optional(SplitType, 'The frozen split.') split?: SplitType;
  @optional(Boolean, 'It was frozen before, and nothing was done.') alreadyFrozen?: boolean;
  @optional([String], 'What to know before relying on it.') warnings?: string[];
}

@Resolver(() => SplitDiffType)
export class SplittingResolver {
  @query(SplitPlanType, 'Works out a split without storing it or scanning first.', {
    cost: WHOLE_CATALOG_COST,
    role: 'reviewer',
  })
  async splitPreview(
    @optionalArg('options', SplitInput, 'As for `splitCreate`.') input: SplitInput = {},
    @Ctx() { view, answers }: RequestContext,
  ): Promise<SplitPlanType> {
    return planOf(await answers.preview(view, splitOptionsOf(input)));
  }

  @query(PlacementExplanationType, 'Why a split puts an asset where it does, and what has changed since.', {
    cost: WALK_COST,
  })
  async whyPlaced(
    @arg('asset', ID, 'Its ID or SHA-256.') asset: string,
    @splitArg() split: string,
    @Ctx() { view, loaders }: RequestContext,
  ): Promise<object> {
    const explanation = await explainPlacement(view, asset, split, async (no, claim) => {
      const group = await loaders.group(await loaders.claim(claim)).load(no);
      if (!group || group.size < LARGE_GROUP) return undefined;
      return { at: view.at, claim, group: await loaders.shape({ ...group, claim }) };
    });
    return {
      ...explanation,
      asset: () => loaders.assetById.load(explanation.asset),
      split: () => loaders.split(splitId(explanation.split)),
      reasons: explanation.reasons.map((reason) => ({ ...reason, split: () => loaders.split(splitId(reason.split)) })),
    };
  }

  @query(SplitDiffType, 'Compares two splits, or two versions of one.', { cost: WHOLE_CATALOG_COST })
  async splitDiff(
    @splitArg('from') from: string,
    @splitArg('to') to: string,
    @Ctx() { view, loaders, answers }: RequestContext,
  ): Promise<SplitDiff> {
    return answers.diff(view, await loaders.split(from), await loaders.split(to));
  }

  @resolved(DifferenceConnection, 'The assets that differ, by kind and then by ID.')
  differences(
    @Root() diff: SplitDiff,
    @optionalArg('kind', DifferenceKindEnum, 'Only those that differ so.') only: DifferenceKind | undefined,
    @pageArgs() page: PageArgs,
    @Ctx() { loaders }: RequestContext,
  ): Promise<Connection<object>> {
    return loadPage(
      sliceOf('differences', differencesOf(diff, only), page, ({ kind, item }) => `${kind} ${item.id}`),
      ({ kind, item }) => ({ kind, ...item, ...sidesOf(item), asset: () => loaders.assetById.load(item.id) }),
    );
  }

  @mutation(
    SplitCreatePayload,
    'admin',
    'Scans what is unscanned and makes a draft split, in place of any draft of that name. `splitStart` does the same as a job.',
  )
  splitCreate(
    @arg('name', String, 'Its name.') name: string,
    @optionalArg('options', SplitInput, 'By default, a balanced 80/10/10 split.') input: SplitInput = {},
    @Ctx() context: RequestContext,
  ): Promise<Payload> {
    const { catalog, backend } = context;
    return mutate(context, async () => {
      const result = await backend.workshop.run({ catalog }, 'createSplit', name, splitOptionsOf(input));
      return { ...result, plan: planOf(result) };
    });
  }

  @mutation(
    SplitFreezePayload,
    'admin',
    'Audits a split against the latest revision and, if it is clean, freezes it for good.',
  )
  splitFreeze(
    @splitArg('name') name: string,
    @optionalArg('options', FreezeInput, 'By default nothing is waived.') options: FreezeInput = {},
    @Ctx() context: RequestContext,
  ): Promise<Payload> {
    const { catalog, backend } = context;
    return mutate(context, () => backend.workshop.run({ catalog }, 'freezeSplit', name, options));
  }
}

type Difference = { kind: DifferenceKind; item: SplitDiff[DifferenceKind][number] };

/** A comparison is kept, and so are its lists, so that a page costs no more than its own items. */
const listed = new WeakMap<SplitDiff, Map<DifferenceKind | undefined, Difference[]>>();

function differencesOf(diff: SplitDiff, only: DifferenceKind | undefined): Difference[] {
  const lists = listed.get(diff) ?? new Map<DifferenceKind | undefined, Difference[]>();
  listed.set(diff, lists);
  const kinds = only ? [only] : (Object.keys(DIFFERENCE_MEANINGS) as DifferenceKind[]);
  return valueFor(lists, only, () => kinds.flatMap((kind) => diff[kind].map((item) => ({ kind, item }))));
}

function planOf({ split, labels, before, warnings }: SplitResult): SplitPlanType {
  return { ...split, exclusions: exclusionCounts(split), labels, before, warnings };
}

/** `from` and `to` are partitions in a move and labels in a relabelling, and a field has only one type. */
function sidesOf(item: SplitDiff[DifferenceKind][number]): object {
  if (!('from' in item)) return {};
  return 'partition' in item
    ? { fromLabels: item.from, labels: item.to }
    : { fromPartition: item.from, partition: item.to };
}
