import type { UserError } from '../../model/errors.js';

const CODES = new Set(['STORE_UNAVAILABLE', 'LEASE_LOST', 'CATALOG_BUSY', 'SERVER_BUSY', 'WORKER_DIED']);

/** Nothing was wrong with the work, and it may succeed when it is tried again. */
export function isPassingFault({ code }: Pick<UserError, 'code'>): boolean {
  return CODES.has(code);
}
