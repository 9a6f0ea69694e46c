export type * from '../../model/audit.js';
export type { Card } from '../../model/card.js';
export type * from '../../model/score.js';
export type { UseAction } from '../../model/use.js';
export { type AuditOptions, type AuditPathOptions, auditPath, auditSplit } from './audit.js';
export { type CardOptions, datasetCard } from './card.js';
export { publicAudit, publicFiles } from './public.js';
export { type ScoreOptions, score, scoreFile } from './score.js';
export { listUses, type RecordedUse, recordUse, type UseRequest } from './uses.js';
