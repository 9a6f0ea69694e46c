import type { GraphStore } from '../graph-store.js';
import type { Tables } from './terms.js';
import type { Transactions } from './transactions.js';

export function leases(
  { sql }: Tables,
  transactions: Transactions,
): Pick<GraphStore, 'acquireLease' | 'renewLease' | 'releaseLease'> {
  return {
    async acquireLease(lease, deadHolder = '') {
      const rival = (): string | undefined =>
        sql.value(
          'SELECT holder FROM leases WHERE name = @name AND expires > @now AND holder NOT IN (@holder, @deadHolder)',
          {
            ...lease,
            deadHolder,
            now: Date.now(),
          },
        );
      const take = (): string => {
        sql.run('REPLACE INTO leases VALUES (@name, @holder, @expires)', {
          ...lease,
          expires: Date.now() + lease.ttlMs,
        });
        return lease.holder;
      };
      // Looks first without the write lock, which a busy holder has nearly all the time.
      return rival() ?? transactions.run('now', () => rival() ?? take());
    },
    renewLease: (lease) => transactions.under(lease, 'now', () => {}),
    async releaseLease(lease) {
      await transactions.run('now', () =>
        sql.run('DELETE FROM leases WHERE name = @name AND holder = @holder', { ...lease }),
      );
    },
  };
}
