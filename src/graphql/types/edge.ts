import { Float, ID } from 'type-graphql';
import type { EdgeKind, Status } from '../../model/edge.js';
import type { ReviewVerdict } from '../../model/review.js';
import { field, inputType, objectType, optional } from '../decorators.js';
import { connectionType } from '../paging.js';
import { EdgeKindEnum, ReviewVerdictEnum, StatusEnum } from './enums.js';

@objectType('TimeAlignment', 'The stretch that two videos share.')
class TimeAlignmentType {
  @field(Float, 'Where it starts in `a`.') aStartSeconds!: number;
  @field(Float, 'Where it starts in `b`.') bStartSeconds!: number;
  @field(Float, 'Its length.') durationSeconds!: number;
}

@objectType('Alignment', 'How asset `a` lies on asset `b`.')
class AlignmentType {
  @field(
    [Float],
    "Six numbers that take a point of `a` to `b`: `x' = m0·x + m1·y + m2`, `y' = m3·x + m4·y + m5`. Each upright picture spans 0 to 1 both ways.",
  )
  matrix!: number[];
  @optional(TimeAlignmentType, 'Only for video.') time?: TimeAlignmentType;
}

@objectType('SimilarityEdge', 'Visual evidence about two assets.')
export class EdgeType {
  @field(ID, 'The same after every rescan, for as long as both files keep their bytes.') id!: string;
  @field(EdgeKindEnum, 'What it says.') kind!: EdgeKind;
  @field(StatusEnum, "A reviewer's verdict where there is one, else the rule's.") status!: Status;
  @field(Float, 'From 0 to 1; comparable only within one method and version.') score!: number;
  @field(String, 'How it was found.') method!: string;
  @field(String, "The method's version.") version!: string;
  @field(String, 'The evidence as a phrase: "mirrored, 62% crop, turned 8°".') evidence!: string;
  @optional(AlignmentType, 'Null where the method gives none.') alignment?: AlignmentType;
}

export const EdgeConnection = connectionType('SimilarityEdge', EdgeType);

@inputType('EdgeFilter', 'Every condition that is given must hold.')
export class EdgeFilterInput {
  @optional([EdgeKindEnum], 'Of any of these kinds.') kinds?: EdgeKind[];
  @optional([StatusEnum], 'With any of these statuses.') statuses?: Status[];
  @optional(Boolean, "Whether a person's verdict stands on it.") reviewed?: boolean;
  @optional(Float, 'With at least this score.') minScore?: number;
  @optional(Float, 'With at most this score.') maxScore?: number;
}

@objectType('Review', "A person's verdict on an edge or a scene.")
export class ReviewType {
  @field(ID, "The edge's ID, or the scene's.") subject!: string;
  @field(ReviewVerdictEnum, 'What they decided.') verdict!: ReviewVerdict;
  @field(String, 'Who: the name on their token.') reviewer!: string;
  @field(String, 'When, in ISO 8601 and UTC.') at!: string;
  @optional(String, 'Why.') reason?: string;
}

@inputType('ReviewInput', 'A verdict on one edge or scene.')
export class ReviewInput {
  @field(ID, "The edge's ID, or the scene's.") subject!: string;
  @field(ReviewVerdictEnum, 'The decision.') verdict!: ReviewVerdict;
  @optional(String, 'Why. Every role can read it.') reason?: string;
  @optional(StatusEnum, 'The status that you saw. If it has changed, the batch is refused with `ALREADY_DECIDED`.')
  expectedStatus?: Status;
  @optional(String, 'Whose verdict you saw standing. If another has replaced it, the batch is refused in the same way.')
  expectedReviewer?: string;
}

@objectType('ReviewOutcome', 'What one verdict did.')
export class ReviewOutcomeType {
  @field(ReviewType, 'The verdict as recorded.') review!: ReviewType;
  @field(StatusEnum, "The subject's status now.") status!: Status;
  @optional(ReviewType, 'The earlier verdict that it overrules, which stays in the history.') replaced?: ReviewType;
}
