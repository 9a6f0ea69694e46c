import type { UseQueryResult } from '@tanstack/react-query';
import { AuditDocument, type AuditQuery } from '../api/generated.js';
import { useApi } from '../api/hooks.js';
import { useScope } from '../shell/scope.js';

/**
 * A split's audit, under its own claim unless another is given. Once the catalog is known to have changed, the earlier
 * verdict is gone from the screen, however long the next one takes.
 */
export function useAudit(split: string, claim?: string): UseQueryResult<AuditQuery> {
  return useApi(AuditDocument, { split, claim }, { version: useScope().revision, gcTime: 0 });
}
