import type { Step } from '../catalog/grouping/steps.js';
import type { PlacementExplanation } from '../catalog/splits/why-placed.js';

export function describeWhyPlaced(explanation: PlacementExplanation): string[] {
  const { sentence, split, claim, revision, group, reasons, reviews, changes } = explanation;
  const path = (steps: readonly Step[]): string[] => steps.map((step, i) => `    ${i + 1}. ${step.sentence}`);
  const explained = (each: { sentence: string; steps: Step[] }): string[] => [
    `  ${each.sentence}`,
    ...path(each.steps),
  ];
  return [
    sentence,
    `The claim is "${claim.name}", version ${claim.version}: ${claim.description}`,
    ...(split.weakerClaim ? [split.weakerClaim] : []),
    ...(split.redacted ? ['Something has been erased from this split since it was frozen.'] : []),
    ...(group ? [`As of revision ${revision}, in the group ${group}:`, ...reasons.flatMap(explained)] : []),
    ...(reviews.length > 0 ? ['Reviewed by then:', ...reviews.map((step) => `  ${step.sentence}`)] : []),
    ...(changes.length > 0 ? ['Since then:', ...changes.flatMap(explained)] : []),
    ...(changes.length === 0 && split.state !== 'IMPORTED' ? ['Nothing about it has changed since.'] : []),
  ];
}
