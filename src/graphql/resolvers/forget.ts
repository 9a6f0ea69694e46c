import { Ctx, ID, Resolver } from 'type-graphql';
import type { RequestContext } from '../context.js';
import { arg, mutation, objectType, optional } from '../decorators.js';
import { mutate, Payload } from '../payload.js';

@objectType('ForgetPayload', 'The outcome of `forget`. It is the last place where these names stand.')
class ForgetPayload extends Payload {
  @optional([ID], 'The IDs that the erased assets had.') assets?: string[];
  @optional([ID], 'The entities that were named, and those that held nothing else.') entities?: string[];
  @optional([ID], 'Copies, crops and originals that were not covered. They may need forgetting too.')
  relatives?: string[];
  @optional([ID], 'The frozen splits that are now marked redacted. Empty in a dry run.') splits?: string[];
}

@Resolver()
export class ForgetResolver {
  @mutation(
    ForgetPayload,
    'admin',
    'Erases assets, or entities with all their assets, from every store and from history. Anonymous nodes stay, so that groups hold. It cannot be undone.',
  )
  forget(
    @arg('names', [ID], "Assets' IDs, or entities as `kind:key`.") names: string[],
    @arg('dryRun', Boolean, 'Only tell what would be erased.', false) dryRun: boolean,
    @Ctx() context: RequestContext,
  ): Promise<Payload> {
    const work = { catalog: context.catalog, size: context.view.nodeCount };
    return mutate(context, () => context.backend.workshop.run(work, 'forget', names, { dryRun }));
  }
}
