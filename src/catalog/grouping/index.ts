export { type ClaimDefinition, defineClaim, listClaims } from './claims.js';
export { describeGroup, type GroupDetail } from './group-detail.js';
export { type GroupOptions, type GroupSummary, groupsOf, listGroups } from './groups.js';
export { type Lineage, type LineageOptions, type LineageStep, lineage } from './lineage.js';
export { type LinkOptions, type LinkRequest, type LinkResult, link, unlink } from './links.js';
export { type Decision, type ReviewOptions, type ReviewOutcome, review } from './review.js';
export type { EdgeEvidence, LinkEvidence, NodeSummary, Step } from './steps.js';
export { type Explanation, type WhyOptions, why } from './why.js';
export type { WouldJoin } from './would-join.js';
