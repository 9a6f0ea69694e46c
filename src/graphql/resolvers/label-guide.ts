import { Ctx, ID, Resolver } from 'type-graphql';
import { listLabelGuides, setLabelGuide } from '../../catalog/splits/label-guides.js';
import type { LabelGuide } from '../../model/label-guide.js';
import type { RequestContext } from '../context.js';
import { arg, field, inputType, mutation, objectType, optional, query } from '../decorators.js';
import { mutate, Payload } from '../payload.js';
import { LabelGuideRefType } from '../types/split.js';

@objectType('LabelClass', 'What one label means.')
@inputType('LabelClassInput', 'What one label means.')
class LabelClassType {
  @field(String, 'The label.') name!: string;
  @optional(String, 'When it applies.') definition?: string;
  @optional([ID], 'The IDs of assets that exemplify it.') anchors?: string[];
}

@objectType('Disagreement', 'A case on which annotators disagreed.')
@inputType('DisagreementInput', 'A case on which annotators disagreed.')
class DisagreementType {
  @optional(ID, 'The asset that raised it.') asset?: string;
  @field(String, 'What was unclear.') case!: string;
  @field(String, 'How it was settled.') resolution!: string;
}

@objectType(
  'LabelGuide',
  'What the labels mean. A frozen split records its checksum, so that a change of meaning shows.',
)
class LabelGuideType extends LabelGuideRefType {
  @field([LabelClassType], 'Its classes.') classes!: LabelClassType[];
  @field([String], 'Rules that hold for every class.') rules!: string[];
  @field([DisagreementType], 'Settled cases.') disagreements!: DisagreementType[];
}

@inputType('LabelGuideInput', 'What the labels mean.')
class LabelGuideInput {
  @field([LabelClassType], 'Its classes.') classes!: LabelClassType[];
  @optional([String], 'Rules that hold for every class.') rules?: string[];
  @optional([DisagreementType], 'Settled cases.') disagreements?: DisagreementType[];
}

@objectType('LabelGuideSetPayload', 'The outcome of `labelGuideSet`.')
class LabelGuideSetPayload extends Payload {
  @optional(LabelGuideType, 'The guide as it now stands.') guide?: LabelGuideType;
}

@Resolver()
export class LabelGuideResolver {
  @query([LabelGuideType], 'The latest version of every label guide, by name. `@at` gives earlier ones.')
  labelGuides(@Ctx() { view }: RequestContext): Promise<LabelGuide[]> {
    return listLabelGuides(view.catalog, { revision: view.at });
  }

  @mutation(LabelGuideSetPayload, 'admin', 'Stores a label guide, as a new version if its content has changed.')
  labelGuideSet(
    @arg('name', String, 'Its name.') name: string,
    @arg('guide', LabelGuideInput, 'Its content.') guide: LabelGuideInput,
    @Ctx() context: RequestContext,
  ): Promise<Payload> {
    return mutate(context, () => setLabelGuide(context.catalog, name, guide));
  }
}
