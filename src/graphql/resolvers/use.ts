import { Ctx, ID, Int, Resolver } from 'type-graphql';
import { listUses, type RecordedUse, recordUse } from '../../catalog/audit/uses.js';
import type { UseAction } from '../../model/use.js';
import type { RequestContext } from '../context.js';
import { arg, enumType, field, inputType, mutation, objectType, optional, query, splitArg } from '../decorators.js';
import { type Connection, connectionType, type PageArgs, pageArgs, sliceOf } from '../paging.js';
import { mutate, Payload } from '../payload.js';

const UseActionEnum = enumType<UseAction>('UseAction', 'What training code did with some assets.', {
  fit: 'It learnt something from them.',
  evaluate: 'It read a score from them.',
  select: 'A score from them chose a model, checkpoint or threshold.',
  probe: 'It examined a trained model with them.',
});

@objectType('Use', 'One thing that training code did with a split.')
class UseType {
  @field(Int, 'The revision that recorded it.') revision!: number;
  @field(String, 'When, in ISO 8601 and UTC.') at!: string;
  @field(String, "The split's name.") split!: string;
  @field(Int, 'Its version.') splitVersion!: number;
  @field(UseActionEnum, 'What was done.') action!: UseAction;
  @field(String, 'What was fitted or measured.') what!: string;
  @field([String], 'The partitions that were used.') partitions!: string[];
  @field(Int, 'How many assets were used besides.') assetCount!: number;
  @optional(String, 'The experiment that it is part of.') run?: string;
  @optional(String, "The experiment's seed.") seed?: string;
}

@inputType('UseInput', 'One thing that training code did. It needs partitions, assets or both.')
class UseInput {
  @field(UseActionEnum, 'What was done.') action!: UseAction;
  @field(String, 'What was fitted or measured, such as `scaler` or `resnet-50`.') what!: string;
  @optional([String], 'The partitions that were used.') partitions?: string[];
  @optional([ID], 'Any assets of the catalog that were used besides.') assets?: string[];
  @optional(String, 'Ties the uses of one experiment together.') run?: string;
  @optional(ID, "The experiment's seed, as a number or as text.") seed?: string;
}

const UseConnection = connectionType('Use', UseType);

@objectType('UseRecordPayload', 'The outcome of `useRecord`.')
class UseRecordPayload extends Payload {
  @optional(UseType, 'The use as recorded.') use?: UseType;
}

@Resolver()
export class UseResolver {
  @query(UseConnection, 'The uses that an audit of a split takes into account, oldest first.')
  async uses(
    @splitArg() split: string,
    @pageArgs() page: PageArgs,
    @Ctx() { view }: RequestContext,
  ): Promise<Connection<RecordedUse>> {
    return sliceOf(
      'uses',
      await listUses(view.catalog, split, { revision: view.at }),
      page,
      ({ revision }) => revision,
    );
  }

  @mutation(UseRecordPayload, 'reviewer', 'Records what training code fitted on, or scored with, a part of a split.')
  useRecord(
    @splitArg() split: string,
    @arg('use', UseInput, 'What it did.') use: UseInput,
    @Ctx() context: RequestContext,
  ): Promise<Payload> {
    return mutate(context, async () => ({ use: await recordUse(context.catalog, split, use) }));
  }
}
