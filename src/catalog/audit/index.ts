export type * from '../../model/audit.js';
export type { UseAction } from '../../model/use.js';
export { type AuditOptions, type AuditPathOptions, auditPath, auditSplit } from './audit.js';
export { listUses, type RecordedUse, recordUse, type UseRequest } from './uses.js';
