import { UserError } from '../model/errors.js';

export function leaseLostError(): UserError {
  return new UserError(
    'LEASE_LOST',
    'This process stalled for so long that another writer took over the catalog.',
    'Run the command again. Nothing of the unfinished change was published.',
  );
}
